package dev.suture.notify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.suture.settings.SecretRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceiverTest {
  private static final SecretRef URL = new SecretRef("file:url");

  @Test
  void hasANameAndExactlyOneUrl() {
    assertThatThrownBy(() -> new Receiver(null, URL, null, null, List.of(), List.of()))
        .hasMessageContaining("needs a 'name'");
    assertThatThrownBy(() -> new Receiver("a", URL, URL, null, List.of(), List.of()))
        .hasMessageContaining("either 'slack' or 'webhook'");
    assertThatThrownBy(() -> new Receiver("a", null, null, null, List.of(), List.of()))
        .hasMessageContaining("either 'slack' or 'webhook'");
  }

  @Test
  void aRepeatedNameOrAMistypedTargetIsRefused() {
    Receiver receiver = new Receiver("a", URL, null, null, List.of(), List.of("prd"));
    assertThatThrownBy(() -> Receiver.check(List.of(receiver, receiver), List.of("prd")))
        .hasMessageContaining("two receivers");
    assertThatThrownBy(() -> Receiver.check(List.of(receiver), List.of("prod")))
        .hasMessageContaining("did you mean 'prod'");
  }

  @Test
  void aBadSecretIsNamedButNotRepeated(@TempDir Path folder) throws IOException {
    Receiver receiver =
        new Receiver("a", null, URL, new SecretRef("file:token"), List.of(), List.of());
    Files.writeString(folder.resolve("url"), "ftp://127.0.0.1/hidden");
    assertThat(receiver.problem(folder).orElseThrow())
        .contains("file:url")
        .doesNotContain("hidden");
    Files.writeString(folder.resolve("url"), "https://127.0.0.1/hidden");
    Files.writeString(folder.resolve("token"), "hidden\nhidden");
    assertThat(receiver.problem(folder).orElseThrow())
        .contains("file:token")
        .doesNotContain("hidden");
    Files.writeString(folder.resolve("token"), "hidden");
    assertThat(receiver.problem(folder)).isEmpty();
  }
}
