package dev.suture.lab.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Every object of one kind, kept up to date by a watch. It lags a little behind the server, as a
 * real controller's cache does. The trees are shared: copy one before changing it.
 */
public final class Cache {
  private final Map<Key, ObjectNode> objects = new ConcurrentHashMap<>();
  private final List<Consumer<ObjectNode>> listeners = new CopyOnWriteArrayList<>();
  private final SharedIndexInformer<GenericKubernetesResource> informer;

  Cache(KubernetesClient client, Kind kind) {
    ResourceDefinitionContext context =
        new ResourceDefinitionContext.Builder()
            .withGroup(kind.group())
            .withVersion(kind.version())
            .withKind(kind.name())
            .withPlural(kind.plural())
            .withNamespaced(kind.namespaced())
            .build();
    informer = client.genericKubernetesResources(context).inAnyNamespace().runnableInformer(0);
    // The server answers 429 while it sets up the storage of a kind that was just installed.
    informer.exceptionHandler(
        (started, failure) ->
            started || (failure instanceof KubernetesClientException e && e.getCode() == 429));
    informer.addEventHandler(new Events());
    informer.run();
  }

  public Optional<ObjectNode> find(Key key) {
    return Optional.ofNullable(objects.get(key));
  }

  public List<ObjectNode> all() {
    return List.copyOf(objects.values());
  }

  public List<ObjectNode> inNamespace(String namespace) {
    return objects.entrySet().stream()
        .filter(entry -> entry.getKey().namespace().equals(namespace))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Reports each object now, and then each one that is added, changed or deleted. Do not block. */
  public void listen(Consumer<ObjectNode> listener) {
    listeners.add(listener);
    all().forEach(listener);
  }

  void stop() {
    informer.close();
  }

  private final class Events implements ResourceEventHandler<GenericKubernetesResource> {
    @Override
    public void onAdd(GenericKubernetesResource resource) {
      ObjectNode object = Json.MAPPER.valueToTree(resource);
      objects.put(Key.of(object), object);
      listeners.forEach(listener -> listener.accept(object));
    }

    @Override
    public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {
      onAdd(after);
    }

    @Override
    public void onDelete(GenericKubernetesResource resource, boolean finalStateUnknown) {
      ObjectNode object = Json.MAPPER.valueToTree(resource);
      objects.remove(Key.of(object));
      listeners.forEach(listener -> listener.accept(object));
    }
  }
}
