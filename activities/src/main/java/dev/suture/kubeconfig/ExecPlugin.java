package dev.suture.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.json.Json;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs a kubeconfig's credential plugin: with no shell, no terminal, and a time limit. */
final class ExecPlugin {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private ExecPlugin() {}

  /** Returns the {@code status} of the plugin's ExecCredential. Its output is never shown. */
  static JsonNode run(Kubeconfig.Selection selection) {
    JsonNode exec = selection.user().settings().path("exec");
    String command = exec.path("command").asText();
    List<String> words = new ArrayList<>();
    words.add(
        command.contains("/") ? selection.user().folder().resolve(command).toString() : command);
    exec.path("args").forEach(argument -> words.add(argument.asText()));

    ProcessBuilder builder =
        new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.DISCARD);
    for (JsonNode variable : exec.path("env")) {
      builder.environment().put(variable.path("name").asText(), variable.path("value").asText());
    }
    builder.environment().put("KUBERNETES_EXEC_INFO", execInfo(exec, selection.cluster()));

    String output = output(builder, command);
    try {
      JsonNode status = Json.MAPPER.readTree(output).path("status");
      if (status.hasNonNull("token") || status.hasNonNull("clientKeyData")) {
        return status;
      }
      throw failure(command, "returned neither a token nor a certificate");
    } catch (JsonProcessingException e) {
      throw failure(command, "did not print an ExecCredential");
    }
  }

  private static String execInfo(JsonNode exec, Kubeconfig.Section cluster) {
    ObjectNode info = Json.object().put("kind", "ExecCredential");
    info.put("apiVersion", exec.path("apiVersion").asText());
    ObjectNode spec = info.putObject("spec").put("interactive", false);
    if (exec.path("provideClusterInfo").asBoolean()
        && cluster.settings() instanceof ObjectNode settings) {
      spec.set("cluster", settings.deepCopy().without("extensions"));
    }
    return info.toString();
  }

  private static String output(ProcessBuilder builder, String command) {
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw failure(command, "could not be started; is it installed and on PATH?");
    }
    // Killing the plugin closes its output, which ends the read below.
    Future<?> watchdog =
        CompletableFuture.runAsync(
            () -> kill(process),
            CompletableFuture.delayedExecutor(LIMIT.toSeconds(), TimeUnit.SECONDS, Runnable::run));
    try (InputStream out = process.getInputStream()) {
      process.getOutputStream().close();
      String output = new String(out.readAllBytes(), UTF_8);
      int exitCode = process.waitFor();
      if (exitCode == 0) {
        return output;
      }
      throw failure(command, "failed or timed out (exit code " + exitCode + ")");
    } catch (IOException e) {
      throw failure(command, "could not be read");
    } catch (InterruptedException e) {
      kill(process);
      Thread.currentThread().interrupt();
      throw failure(command, "was interrupted");
    } finally {
      watchdog.cancel(false);
    }
  }

  private static void kill(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  private static TargetException failure(String command, String what) {
    return new TargetException(
        Trouble.CREDENTIALS,
        "The kubeconfig's credential plugin '%s' %s. Run kubectl with the same context to see why, and to log in again."
            .formatted(command, what));
  }
}
