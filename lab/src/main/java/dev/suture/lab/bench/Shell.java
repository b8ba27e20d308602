package dev.suture.lab.bench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.suture.cli.CommandException;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Pace;
import dev.suture.programs.ChildProcess;
import dev.suture.programs.Program;
import dev.suture.programs.Programs;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs Suture's launcher and the baselines, all as the worker's service account. They get an
 * environment and a home folder of their own, so that no setting can point them at a real cluster.
 */
final class Shell {
  private static final Duration LIMIT = Duration.ofMinutes(15);
  private static final List<String> BASELINES =
      List.of("fix.sh", "ansible.cfg", "harbor.yml", "conflict.yml", "attach.yml");

  private final Path launcher;
  private final Path home;
  private final Map<String, String> environment = new HashMap<>();

  /** What a command printed, and how long it ran. */
  record Output(double seconds, String text) {}

  Shell(Lab lab, Path launcher) throws IOException {
    this.launcher = launcher;
    home = Files.createDirectories(lab.folder().resolve("home"));
    for (String file : BASELINES) {
      unpack(file, file);
    }
    for (String runbook : List.of(Alerts.HARBOR, Alerts.CONFLICT)) {
      unpack("/runbooks/" + runbook + "/overlay.yaml", runbook + ".yaml");
    }
    Path programs = kubectl().getParent();
    environment.put("PATH", programs + File.pathSeparator + System.getenv("PATH"));
    environment.put("HOME", home.toString());
    environment.put("TMPDIR", home.toString());
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("JAVA_OPTS", System.getenv().getOrDefault("JAVA_OPTS", ""));
    environment.put("KUBECONFIG", lab.cluster().workerKubeconfig().toString());
  }

  ProcessBuilder suture(String... arguments) {
    return command(launcher.toString(), arguments);
  }

  ProcessBuilder kubectl(String... arguments) {
    return command(kubectl().toString(), arguments);
  }

  ProcessBuilder ansible(String... arguments) {
    return command(ansible().toString(), arguments);
  }

  ProcessBuilder sh(String... arguments) {
    return command("sh", arguments);
  }

  /** Fails unless the command exits with 0. */
  Output run(ProcessBuilder command) {
    return run(command, 0);
  }

  Output run(ProcessBuilder command, int expectedExit) {
    Path log = home.resolve("last-command.log");
    try {
      Files.deleteIfExists(log);
      long start = System.nanoTime();
      int exit = ChildProcess.start(command.command().get(0), command, log).awaitExit(LIMIT);
      double seconds = (System.nanoTime() - start) / 1e9;
      String text = Files.readString(log);
      if (exit != expectedExit) {
        String end = text.substring(Math.max(0, text.length() - 2000));
        throw new CommandException("%s exited with %d: %s".formatted(command.command(), exit, end));
      }
      return new Output(seconds, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The launcher prepares a command's classes in the background after its first use. */
  void awaitSharedClasses(String command) {
    Path cache = home.resolve(".cache/suture/classes");
    Pace.await(
        "the launcher's class archive for " + command,
        () -> {
          File[] folders = requireNonNullElse(cache.toFile().listFiles(), new File[0]);
          return Arrays.stream(folders)
              .anyMatch(folder -> new File(folder, command + ".jsa").exists());
        });
  }

  static Path ansible() {
    return Programs.forUser()
        .installed(Program.fromConda("ansible-playbook", "ansible", "any"))
        .orElseThrow(
            () ->
                new CommandException(
                    "fix and storm need ansible-playbook on PATH, with kubernetes.core. From conda-forge, install ansible and python-kubernetes"));
  }

  private static Path kubectl() {
    return Programs.forUser().find(Program.kubectl());
  }

  private ProcessBuilder command(String program, String... arguments) {
    ProcessBuilder command = new ProcessBuilder(program).directory(home.toFile());
    command.command().addAll(List.of(arguments));
    command.environment().clear();
    command.environment().putAll(environment);
    return command;
  }

  private void unpack(String resource, String name) throws IOException {
    try (InputStream content = requireNonNull(Shell.class.getResourceAsStream(resource))) {
      Files.copy(content, home.resolve(name));
    }
  }
}
