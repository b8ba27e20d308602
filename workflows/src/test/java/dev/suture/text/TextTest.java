package dev.suture.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.plan.Command;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void markdownShowsLinksAndPlaceholdersAsText() {
    assertThat(Text.markdown("[a](b)\n<i>{runId}")).isEqualTo("\\[a\\]\\(b\\) \\<i\\>\\{runId\\}");
  }

  @Test
  void aCodeBlockCannotBeClosedFromInside() {
    assertThat(Text.codeBlock("diff", "```\nx")).isEqualTo("````diff\n```\nx\n````\n");
  }

  @Test
  void shellWordsAreQuotedOnlyWhenNeeded() {
    assertThat(Command.of("echo", "a=b/c", "it's $HOME", "").toShell())
        .isEqualTo("echo a=b/c 'it'\\''s $HOME' ''");
  }

  @Test
  void anUnknownNameGetsTheNearestValidOne() {
    assertThat(
            BadInputException.unknown(
                "runbook", "harbr", List.of("capv-bom", "harbor-tls-label", "pinniped-job")))
        .hasMessage("unknown runbook 'harbr'; did you mean 'harbor-tls-label'?");
  }
}
