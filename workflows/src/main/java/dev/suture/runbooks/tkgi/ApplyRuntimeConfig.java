package dev.suture.runbooks.tkgi;

import dev.suture.json.Json;
import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import dev.suture.text.Text;
import java.util.List;

/** Creates a named runtime config that runs a script on some groups of one deployment. */
public record ApplyRuntimeConfig(
    String name, String deployment, List<String> groups, String osConfVersion, String script)
    implements ChangeSpec {

  private static final String ADDON = "aws-hostname";
  private static final int SCRIPT_INDENT = 8;

  public ApplyRuntimeConfig {
    // To BOSH no name means the default config, and an empty list means no restriction.
    if (name.isBlank() || name.equals("default") || deployment.isBlank() || groups.isEmpty()) {
      throw new IllegalArgumentException("a runtime config needs its own name, and a scope");
    }
    if (script.contains("((")) {
      throw new IllegalArgumentException("BOSH would take part of the script for a variable");
    }
  }

  /** The addon's name carries the run's mark, since the Director drops comments. */
  public static String addonName(String mark) {
    return ADDON + "-" + mark;
  }

  public String scope() {
    return (groups.size() == 1 ? "instance group " : "instance groups ") + Text.some(groups);
  }

  public String yaml(String addonName) {
    String template =
        """
        releases:
        - name: %s
          version: %s
        addons:
        - name: %s
          include:
            deployments: %s
            instance_groups: %s
          jobs:
          - name: %s
            release: %s
            properties:
              script: |
        """;
    String head =
        template.formatted(
            OsConf.NAME,
            Json.write(osConfVersion),
            Json.write(addonName),
            Json.write(List.of(deployment)),
            Json.write(groups),
            OsConf.JOB,
            OsConf.NAME);
    return head + script.indent(SCRIPT_INDENT);
  }

  @Override
  public Reversibility reversibility() {
    return Reversibility.REVERSIBLE;
  }

  @Override
  public String summary() {
    return "Save a runtime config that corrects node names in " + scope();
  }

  @Override
  public String object() {
    return "BOSH runtime config " + name;
  }

  @Override
  public List<Edit> edits() {
    return List.of(new Edit("content", null, yaml(ADDON)));
  }

  @Override
  public List<Command> commands() {
    String save =
        "printf %s \"$2\" | bosh -n update-config --type=runtime --name=\"$1\" --expected-latest-id=0 -";
    return List.of(Command.of("sh", "-c", save, "sh", name, yaml(ADDON)));
  }

  @Override
  public List<Command> undoCommands() {
    return List.of(Command.of("bosh", "-n", "delete-config", "--type=runtime", "--name=" + name));
  }
}
