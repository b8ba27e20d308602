package dev.suture.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.json.Json;
import dev.suture.text.Sha256;
import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DigestTest {
  record SetValue(String uid, String before, String after, String baseline) implements ChangeSpec {
    @Override
    public Reversibility reversibility() {
      return Reversibility.REVERSIBLE;
    }

    @Override
    public String summary() {
      return "Worded after " + baseline;
    }

    @Override
    public String object() {
      return "an object";
    }

    @Override
    public List<Edit> edits() {
      return List.of(new Edit("value", before, after));
    }

    @Override
    public List<Command> commands() {
      return List.of();
    }
  }

  private static Stage stage(ChangeSpec spec) {
    return new Stage("one", "A stage", List.of(), List.of(Change.of(spec)), List.of());
  }

  private static String digest(ChangeSpec spec) {
    return Digest.of("run", 1, stage(spec));
  }

  @Property(seed = "7", tries = 200)
  void anyOtherObjectOrValueGivesAnotherDigest(@ForAll String one, @ForAll String other) {
    Assume.that(!one.equals(other));

    assertThat(
            List.of(
                digest(new SetValue(one, one, one, "")),
                digest(new SetValue(other, one, one, "")),
                digest(new SetValue(one, other, one, "")),
                digest(new SetValue(one, one, other, ""))))
        .doesNotHaveDuplicates();
  }

  @Property(seed = "7", tries = 200)
  void wordingAndBaselinesDoNotMoveIt(@ForAll String one, @ForAll String other) {
    assertThat(digest(new SetValue("u", "a", "b", one)))
        .isEqualTo(digest(new SetValue("u", "a", "b", other)));
  }

  @Property(seed = "7", tries = 200)
  void itSurvivesBeingStored(@ForAll String value) {
    Stage stage = stage(new SetValue("u", null, value, ""));

    assertThat(Digest.of("run", 1, Json.read(Json.write(stage), Stage.class)))
        .isEqualTo(Digest.of("run", 1, stage));
  }

  @Test
  void eachRunAndGateHasItsOwn() {
    Stage stage = stage(new SetValue("u", "a", "b", ""));

    assertThat(
            List.of(
                Digest.of("run", 1, stage),
                Digest.of("run", 2, stage),
                Digest.of("other", 1, stage)))
        .doesNotHaveDuplicates();
  }

  /** Runs that wait at a gate across an upgrade compute their digest again. */
  @Test
  void itsInputIsFixed() {
    String content =
        """
        {"changes":[{"edits":[["value","a","b"]],"kind":"SetValue","reversibility":"reversible",\
        "reverts":null,"spec":{"after":"b","before":"a","uid":"u"},"then":[]}],"checks":[],\
        "gate":1,"preconditions":[],"run":"run","stage":"one"}""";

    assertThat(digest(new SetValue("u", "a", "b", "x")))
        .isEqualTo(Sha256.hex(content).substring(0, 32));
  }
}
