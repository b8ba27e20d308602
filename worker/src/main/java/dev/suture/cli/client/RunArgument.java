package dev.suture.cli.client;

import picocli.CommandLine.Parameters;

/** The run that a command is about. */
final class RunArgument {
  @Parameters(index = "0", paramLabel = "RUN", description = "A run's id, as suture runs lists it.")
  private String id = "";

  String id() {
    return id;
  }

  String path() {
    return pathOf(id);
  }

  static String pathOf(String id) {
    return "/runs/" + ApiClient.segment(id);
  }
}
