package dev.suture.tkgi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.suture.catalog.RunbookFiles;
import dev.suture.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the script on scratch files. {@code ip}, {@code host} and {@code curl} are stubs. */
class PreStartScriptIT {
  private static final String SCRIPT = RunbookFiles.read("tkgi-aws-hostname", "pre-start.sh");
  private static final String URL = "http://metadata.invalid/latest/meta-data/hostname";
  private static final String CALL = "$(curl " + URL + ")";
  private static final String NAME = "ip-10-0-8-11.eu-west-1.compute.internal";
  private static final String POINTER = "11.8.0.10.in-addr.arpa domain name pointer ";

  @TempDir Path folder;
  private Path script;
  private Path kubelet;
  private Path proxy;

  @BeforeEach
  void layOutAWorker() throws IOException {
    script = executable("pre-start", SCRIPT);
    kubelet = control("kubelet/bin/kubelet_ctl", CALL);
    proxy = control("kube-proxy/bin/kube_proxy_ctl", CALL);
    stub("ip", "2: eth0    inet 10.0.8.11/24 brd 10.0.8.255 scope global eth0");
    stub("host", POINTER + NAME + ".");
    stub("curl", "ip-10-0-8-11.corp.example.com");
  }

  @Test
  void patchesBothScriptsOnce() throws Exception {
    assertThat(run(kubelet)).isEqualTo("--hostname-override=ip-10-0-8-11.corp.example.com\n");

    assertThat(preStart())
        .contains(": patched: " + kubelet, ": patched: " + proxy)
        .doesNotContain("ERROR");
    assertThat(List.of(run(kubelet), run(proxy)))
        .containsOnly("--hostname-override=" + NAME + "\n");

    String once = Files.readString(kubelet);
    assertThat(preStart()).contains("already patched: " + kubelet, "already patched: " + proxy);
    assertThat(kubelet).hasContent(once);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "`curl -s " + URL + "`",
        "$(curl -H \"X-aws-ec2-metadata-token: $TOKEN\" -fs \"" + URL + "\" )",
        "$(curl '" + URL + "' | tr A-Z a-z)"
      })
  void findsTheCallInOtherForms(String call) throws Exception {
    control("kubelet/bin/kubelet_ctl", call);

    preStart();

    assertThat(run(kubelet)).isEqualTo("--hostname-override=" + NAME + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10.0.8.11",
        "$(curl http://metadata.invalid/latest/meta-data/local-hostname)",
        "$(curl " + URL + " --silent)"
      })
  void saysLoudlyThatALineIsNotFoundAndPatchesTheOtherFile(String value) throws Exception {
    String before = Files.readString(control("kubelet/bin/kubelet_ctl", value));

    assertThat(preStart())
        .contains("ERROR: NOT PATCHED: " + kubelet + ": line not found", ": patched: " + proxy);
    assertThat(kubelet).hasContent(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host 11.8.0.10.in-addr.arpa. not found: 3(NXDOMAIN)",
        POINTER + "ip-10-0-8-11.corp.example.com.",
        POINTER + "ip-10-0-8-99.ec2.internal.",
        POINTER + "x;ip-10-0-8-11.ec2.internal.",
        ""
      })
  void changesNothingWhenTheLookupGivesNoEc2Name(String answer) throws Exception {
    stub("host", answer);
    String before = Files.readString(kubelet);

    assertThat(preStart()).contains("ERROR", "gave no EC2 private DNS name");
    assertThat(List.of(kubelet, proxy)).allSatisfy(file -> assertThat(file).hasContent(before));
  }

  @Test
  void picksTheEc2NameAmongSeveral() throws Exception {
    stub("host", POINTER + "web.corp.example.com.\n" + POINTER + "ip-10-0-8-11.ec2.internal.");

    preStart();

    assertThat(run(proxy)).isEqualTo("--hostname-override=ip-10-0-8-11.ec2.internal\n");
  }

  @Test
  void survivesAMissingFileAndAMissingAddress() throws Exception {
    Files.delete(kubelet);
    stub("ip", "");

    assertThat(preStart()).contains(kubelet + ": file not found", proxy + ": the reverse lookup");
  }

  @Test
  void hasNothingThatBoshWouldMisreadAndContactsNoAddress() {
    assertThat(SCRIPT)
        .startsWith("#!/bin/bash\n")
        .doesNotContain("((", "monit", "://")
        .doesNotContainPattern("\\d+\\.\\d+\\.\\d+\\.\\d+");
  }

  @Test
  void passesShellcheck() throws Exception {
    boolean installed = !output("sh", "-c", "command -v shellcheck || true").isBlank();
    assumeTrue(installed || "true".equals(System.getenv("CI")), "shellcheck is not installed");

    assertThat(output("shellcheck", script.toString())).isEmpty();
  }

  private String preStart() throws Exception {
    return output(script.toString(), folder.resolve("jobs").toString());
  }

  private String run(Path control) throws Exception {
    return output(control.toString());
  }

  /** Fails unless the command exits with 0. */
  private String output(String... command) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("PATH", folder.resolve("stubs") + ":" + System.getenv("PATH"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private Path control(String path, String hostname) throws IOException {
    String text = "#!/bin/bash -e\nname=%s\necho \"--hostname-override=$name\"\n";
    return executable("jobs/" + path, text.formatted(hostname));
  }

  private void stub(String command, String prints) throws IOException {
    executable("stubs/" + command, "#!/bin/sh\necho " + Text.shellWord(prints) + "\n");
  }

  private Path executable(String path, String text) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }
}
