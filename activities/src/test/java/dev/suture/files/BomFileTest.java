package dev.suture.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.suture.targets.TargetException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BomFileTest {
  static final String OLD = "v0.7.11_vmware.1";
  static final String NEW = "v0.7.10_vmware.1";

  /** The tag stands in for {@code TAG}. The old one is also in a comment and another component. */
  private static final String TEMPLATE =
      """
      # was v0.7.11_vmware.1
      components:
        other:
        - images: {capvControllerImage: {tag: v0.7.11_vmware.1}}
        cluster_api_vsphere:
        - version: v0.7.11+vmware.1
          images:
            capvControllerImage:
              tag:   TAG  # v0.7.11_vmware.1
      """;

  @TempDir Path folder;

  static String bom(String tag) {
    return TEMPLATE.replace("TAG", tag);
  }

  static List<String> spellings() {
    return List.of(
        TEMPLATE,
        TEMPLATE.replace("\n", "\r\n"),
        TEMPLATE.stripTrailing(),
        "\uFEFF" + TEMPLATE,
        "# \uD83D\uDE00 na\u00EFve\n".repeat(400) + TEMPLATE,
        "---\n" + TEMPLATE + "---\nsecond: document\n",
        TEMPLATE.replace("TAG", "\"TAG\""),
        TEMPLATE.replace("TAG", "!!str 'TAG'"),
        "{\"components\":{\"cluster_api_vsphere\":[{\"images\":{\"capvControllerImage\":{\"tag\":\"TAG\"}}}]}}");
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void changesTheTagAndNoOtherByte(String template) throws IOException {
    BomFile bom = read(template.replace("TAG", OLD).getBytes(UTF_8));

    assertThat(bom.tag()).isEqualTo(OLD);
    assertThat(bom.withTag("v0.7.12"))
        .isEqualTo(template.replace("TAG", "v0.7.12").getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void keepsUtf16AsItIs(String name) throws IOException {
    Charset charset = Charset.forName(name);

    assertThat(read(("\uFEFF" + bom(OLD)).getBytes(charset)).withTag(NEW))
        .isEqualTo(("\uFEFF" + bom(NEW)).getBytes(charset));
  }

  @Test
  void refusesATagThatCannotBeChangedOnItsOwn() {
    assertRefused(bom("&shared " + OLD), "line 9 has a YAML anchor");
    assertRefused("x: &shared " + OLD + "\n" + bom("*shared"), "line 1 has a YAML anchor");
    assertRefused(bom(OLD) + "        tag: " + OLD + "\n", "line 10 repeats the key 'tag'");
    assertRefused(bom("\"\\x76" + OLD.substring(1) + "\""), "line 9 with escapes");
  }

  @Test
  void namesWhatIsWrongWithAFileAndNeverQuotesIt() {
    assertRefused("", "is not a TKG BOM");
    assertRefused("password: hunter2\n", "is not a TKG BOM");
    assertRefused("a: b\npassword: hunter2: x\n", "line 2 is not valid YAML");
    assertRefused(bom(OLD).replace("\n  ", "\n\t"), "(TAB)");
    assertRefused("hunter2\u0000", "control characters");
    assertRefused(bom("[hunter2]"), "line 9 does not hold an image tag");
    assertRefused(bom(OLD).replace("\n  ", "\n\u00A0\u00A0"), "Line 3 has a no-break space");
    assertRefused("#".repeat(3_000_000), "too large");
    assertThatThrownBy(() -> read(("# \u00E9\n" + bom(OLD)).getBytes(ISO_8859_1)))
        .hasMessageContaining("is not UTF-8");
  }

  private void assertRefused(String text, String cause) {
    assertThatThrownBy(() -> read(text.getBytes(UTF_8)).withTag(NEW))
        .isInstanceOf(TargetException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  private BomFile read(byte[] bytes) throws IOException {
    return BomFile.read(Files.write(folder.resolve("bom.yaml"), bytes));
  }
}
