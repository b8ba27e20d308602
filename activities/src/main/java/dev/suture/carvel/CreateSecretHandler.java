package dev.suture.carvel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.WriteContext;
import dev.suture.json.Json;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Resource;
import dev.suture.kubernetes.Rights;
import dev.suture.kubernetes.WriteMode;
import dev.suture.plan.Assurance;
import dev.suture.plan.Receipt;
import dev.suture.runbooks.carvel.CreateSecret;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import dev.suture.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Creates and deletes an overlay secret. */
final class CreateSecretHandler implements ChangeHandler<CreateSecret> {
  private static final String MARK = "suture.dev/run";

  @Override
  public Class<CreateSecret> type() {
    return CreateSecret.class;
  }

  /**
   * Asks for the rights of the whole overlay fix, so that one refusal names all that are missing.
   */
  @Override
  public Assurance preflight(CreateSecret spec, Target target) {
    KubernetesTarget cluster = KubernetesTarget.of(target);
    Rights.require(cluster, Overlays.rights(spec.namespace()));
    Optional<KubeObject> existing = find(cluster, spec);
    if (existing.isPresent()) {
      requireSameContent(existing.get(), spec);
      return Assurance.PERMISSION_ONLY;
    }
    cluster.create(Resource.SECRETS, manifest(spec, "preflight"), WriteMode.DRY_RUN);
    return Assurance.DRY_RUN_PASSED;
  }

  @Override
  public Receipt apply(CreateSecret spec, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    Optional<KubeObject> existing = find(cluster, spec);
    if (existing.isEmpty()) {
      context.write(
          () -> cluster.create(Resource.SECRETS, manifest(spec, context.mark()), WriteMode.REAL));
      return Receipt.written();
    }
    requireSameContent(existing.get(), spec);
    return marked(existing.get(), context.mark())
        ? Receipt.written()
        : Receipt.found("It was there already, with the same content.");
  }

  @Override
  public Receipt undo(CreateSecret spec, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    KubeObject secret = find(cluster, spec).orElse(null);
    if (secret == null && context.unanswered()) {
      return Receipt.unsettled(
          "The secret is not there now, but a request to create it got no answer and may still arrive. It would be attached to nothing.");
    }
    if (secret == null) {
      return Receipt.found("The secret is not there.");
    }
    if (!marked(secret, context.mark())) {
      return Receipt.found("The secret of that name is not this run's, and was left alone.");
    }
    if (!sameContent(secret, spec)) {
      return Receipt.kept("Somebody has edited the secret.");
    }
    List<String> users =
        cluster.list(Packages.INSTALLS, spec.namespace(), "").stream()
            .filter(install -> Packages.overlays(install).containsValue(spec.name()))
            .map(KubeObject::name)
            .toList();
    if (!users.isEmpty()) {
      return Receipt.kept(
          "Somebody has attached it to " + Text.some(users) + ", which would fail without it.");
    }
    if (context.unanswered()) {
      return Receipt.unsettled(
          "A request to create the secret got no answer, and would bring it back if it arrived now. So the secret was kept. It is attached to nothing, but a later run may attach it.");
    }
    return context.write(
        () -> {
          cluster.delete(Resource.SECRETS, secret, WriteMode.REAL);
          return Receipt.written();
        });
  }

  @Override
  public boolean inPlace(CreateSecret spec, Target target, String mark) {
    return find(KubernetesTarget.of(target), spec)
        .filter(secret -> marked(secret, mark) && sameContent(secret, spec))
        .isPresent();
  }

  private static Optional<KubeObject> find(KubernetesTarget cluster, CreateSecret spec) {
    return cluster.find(Resource.SECRETS, spec.namespace(), spec.name());
  }

  private static boolean marked(KubeObject secret, String mark) {
    return mark.equals(secret.annotations().get(MARK));
  }

  private static boolean sameContent(KubeObject secret, CreateSecret spec) {
    return Packages.files(secret).equals(Map.of(spec.file(), spec.content()));
  }

  private static void requireSameContent(KubeObject secret, CreateSecret spec) {
    if (!sameContent(secret, spec) || secret.deleting()) {
      throw TargetException.refused(
          spec.object()
              + " exists with other content, or is being deleted. Suture will not overwrite it.");
    }
  }

  private static JsonNode manifest(CreateSecret spec, String mark) {
    ObjectNode secret = Json.object().put("apiVersion", "v1").put("kind", "Secret");
    ObjectNode metadata =
        secret.putObject("metadata").put("namespace", spec.namespace()).put("name", spec.name());
    metadata.putObject("labels").put("app.kubernetes.io/managed-by", "suture");
    metadata.putObject("annotations").put(MARK, mark);
    secret.putObject("stringData").put(spec.file(), spec.content());
    return secret;
  }
}
