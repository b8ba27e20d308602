package dev.suture.lab.servers;

import dev.suture.programs.ChildProcess;
import dev.suture.programs.Loopback;
import dev.suture.programs.PidFile;
import dev.suture.programs.Program;
import dev.suture.programs.Programs;
import java.nio.file.Path;
import java.time.Duration;

/** A one-member etcd that all of a lab's API servers share. */
public final class Etcd implements AutoCloseable {
  private final int port = Loopback.freePort();
  private final ChildProcess process;

  /** Returns once it is healthy. */
  public Etcd(Path folder) {
    String peerUrl = "http://" + Loopback.HOST + ":" + Loopback.freePort();
    ProcessBuilder command =
        new ProcessBuilder(
            Programs.forUser().find(Program.etcd()).toString(),
            "--data-dir=" + folder.resolve("data"),
            "--listen-client-urls=" + url(),
            "--advertise-client-urls=" + url(),
            "--listen-peer-urls=" + peerUrl,
            "--initial-advertise-peer-urls=" + peerUrl,
            "--initial-cluster=default=" + peerUrl,
            "--heartbeat-interval=50",
            "--election-timeout=250",
            "--unsafe-no-fsync");
    command.environment().keySet().removeIf(name -> name.startsWith("ETCD_"));
    if (System.getProperty("os.arch").equals("aarch64")) {
      command.environment().put("ETCD_UNSUPPORTED_ARCH", "arm64");
    }
    process = ChildProcess.start("etcd", command, folder.resolve("etcd.log"));
    new PidFile(folder.resolve("etcd.pid")).write(process.handle());
    process.awaitReady(() -> Loopback.answers(port, "/health"), Duration.ofMinutes(2));
  }

  String url() {
    return "http://" + Loopback.HOST + ":" + port;
  }

  @Override
  public void close() {
    process.kill();
  }
}
