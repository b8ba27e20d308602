package dev.suture.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Director's deployments, read only. */
public final class Deployments {
  private final Session session;

  /** An instance that should have a VM. {@code vm} is the cloud's id for it, or empty. */
  public record Instance(String group, String id, String vm) {}

  Deployments(Session session) {
    this.session = session;
  }

  /** The teams of each deployment, by its name. */
  public Map<String, List<String>> teams() {
    Call call = Call.get("deployments");
    for (String part : List.of("configs", "releases", "stemcells", "lock")) {
      call = call.with("exclude_" + part, "true");
    }
    Map<String, List<String>> teams = new HashMap<>();
    for (JsonNode deployment : session.send(call).json()) {
      teams.put(
          deployment.path("name").asText(),
          deployment.path("teams").valueStream().map(JsonNode::asText).toList());
    }
    return teams;
  }

  /** As last deployed successfully, without runtime addons. It holds secrets. */
  public JsonNode manifest(String deployment) {
    JsonNode reply = session.send(Call.get("deployments", deployment)).json();
    return BoshYaml.parse(reply.path("manifest").asText(""), "the manifest of " + deployment);
  }

  public List<Instance> instances(String deployment) {
    return session
        .send(Call.get("deployments", deployment, "instances"))
        .json()
        .valueStream()
        .filter(instance -> instance.path("expects_vm").asBoolean(true))
        .map(
            instance ->
                new Instance(
                    instance.path("job").asText(),
                    instance.path("id").asText(),
                    instance.path("cid").asText("")))
        .toList();
  }

  /** The ids of the configs that its last complete deploy read, whether or not they matched. */
  public List<String> configIds(String deployment) {
    return session
        .send(Call.get("deployment_configs").with("deployment[]", deployment))
        .json()
        .valueStream()
        .map(entry -> entry.at("/config/id").asText())
        .toList();
  }

  /** The task that holds the deployment's lock. */
  public Optional<String> lockHolder(String deployment) {
    return session
        .send(Call.get("locks"))
        .json()
        .valueStream()
        .filter(lock -> lock.path("type").asText().equals("deployment"))
        .filter(lock -> lock.at("/resource/0").asText().equals(deployment))
        .map(lock -> lock.path("task_id").asText())
        .findFirst();
  }
}
