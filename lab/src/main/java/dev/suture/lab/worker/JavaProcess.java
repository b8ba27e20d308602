package dev.suture.lab.worker;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Starts another JVM on this one's class path. */
public final class JavaProcess {
  private JavaProcess() {}

  /** The command, without the user's settings for a real Suture or Temporal. */
  public static ProcessBuilder command(String mainClass, List<String> arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(
        List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=128m"));
    // Otherwise a child of the tests would take their logging from the class path.
    words.add("-Dlogback.configurationFile=logback.xml");
    words.add(mainClass);
    words.addAll(arguments);
    ProcessBuilder command = new ProcessBuilder(words);
    command.environment().keySet().removeIf(JavaProcess::isUserSetting);
    // Not an argument: so long a command line would hide the process's identity from Java and ps.
    command.environment().put("CLASSPATH", classPath());
    return command;
  }

  private static boolean isUserSetting(String variable) {
    return variable.startsWith("TEMPORAL_")
        || variable.equals("KUBECONFIG")
        || (variable.startsWith("SUTURE_") && !variable.startsWith("SUTURE_LAB_"));
  }

  private static String classPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
