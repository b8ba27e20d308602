package dev.suture.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Requests to a live API server, and the reading of its replies. */
final class ApiRequests implements ObjectSource, AutoCloseable {
  static final String JSON = "application/json";

  private static final String METADATA_LIST =
      JSON + ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
  private static final int PAGE_SIZE = 500;

  private final Connection connection;
  private final @Nullable Map<String, Connection.Reply> discovered;

  /** The core group loses no resource, and its list is the longest of a read's answers. */
  private final Set<Resource> listedInCore = ConcurrentHashMap.newKeySet();

  ApiRequests(Connection connection) {
    this(connection, null);
  }

  private ApiRequests(Connection connection, @Nullable Map<String, Connection.Reply> discovered) {
    this.connection = connection;
    this.discovered = discovered;
  }

  @Override
  public ApiRequests rememberingDiscovery() {
    return new ApiRequests(connection, new HashMap<>());
  }

  private Connection.Reply discovery(String path) {
    return discovered == null
        ? connection.send("GET", path, JSON, null)
        : discovered.computeIfAbsent(path, unused -> connection.send("GET", path, JSON, null));
  }

  @Override
  public Optional<Resource> discover(String group, String plural, List<String> versions) {
    return candidates(group, plural, versions).stream().findFirst();
  }

  @Override
  public Optional<Resource> served(String group, String plural, List<String> versions) {
    return candidates(group, plural, versions).stream().filter(this::isListed).findFirst();
  }

  /** The server lists a group's versions in the order that it prefers them. */
  private List<Resource> candidates(String group, String plural, List<String> wanted) {
    List<String> served = versionsOf(group);
    return (wanted.isEmpty() ? served : wanted)
        .stream()
            .filter(served::contains)
            .map(version -> new Resource(group, version, plural))
            .toList();
  }

  private List<String> versionsOf(String group) {
    if (group.isEmpty()) {
      return List.of("v1");
    }
    Connection.Reply reply = fromAnApiServer(discovery("/apis/" + group));
    if (reply.status() == 404) {
      return List.of();
    }
    return parse(reply, group).items("/versions").stream().map(v -> v.text("/version")).toList();
  }

  private boolean isListed(Resource resource) {
    if (listedInCore.contains(resource)) {
      return true;
    }
    boolean listed = entry(resource).isPresent();
    if (listed && resource.group().isEmpty()) {
      listedInCore.add(resource);
    }
    return listed;
  }

  /** Throws {@code NOT_SERVED} if the server does not have the resource. */
  boolean isNamespaced(Resource resource) {
    return entry(resource)
        .orElseThrow(
            () ->
                new TargetException(
                    Trouble.NOT_SERVED,
                    "The API server does not serve " + resource.qualifiedName() + "."))
        .flag("/namespaced");
  }

  private Optional<KubeObject> entry(Resource resource) {
    Connection.Reply reply = fromAnApiServer(discovery(resource.versionPath()));
    return parse(reply, resource.qualifiedName()).items("/resources").stream()
        .filter(entry -> entry.text("/name").equals(resource.plural()))
        .findFirst();
  }

  @Override
  public Optional<KubeObject> find(Resource resource, @Nullable String namespace, String name) {
    Connection.Reply reply = send("GET", resource.path(namespace, name), JSON, null);
    if (ApiErrors.objectMissing(reply)) {
      return Optional.empty();
    }
    return Optional.of(parse(reply, resource.qualifiedName()));
  }

  @Override
  public List<KubeObject> list(ListQuery query) {
    String path =
        query.resource().path(query.namespace())
            + "?limit="
            + PAGE_SIZE
            + "&labelSelector="
            + encode(query.labels());
    if (!query.fields().isEmpty()) {
      path += "&fieldSelector=" + encode(query.fields());
    }
    String accept = query.metadataOnly() ? METADATA_LIST : JSON;
    List<KubeObject> objects = new ArrayList<>();
    String next = "";
    do {
      Connection.Reply reply = send("GET", path + "&continue=" + encode(next), accept, null);
      KubeObject page = parse(reply, query.resource().qualifiedName());
      objects.addAll(itemsOf(page));
      next = page.text("/metadata/continue");
    } while (!next.isEmpty());
    return objects;
  }

  /**
   * The items of a built-in kind come without their kind and version, which only the list names.
   */
  static List<KubeObject> itemsOf(KubeObject list) {
    String kind = list.text("/kind").replaceFirst("List$", "");
    List<KubeObject> items = list.items("/items");
    for (KubeObject item : items) {
      if (item.json() instanceof ObjectNode object && !object.has("kind")) {
        object.put("apiVersion", list.text("/apiVersion")).put("kind", kind);
      }
    }
    return items;
  }

  KubeObject read(String path, String what) {
    return parse(send("GET", path, JSON, null), what);
  }

  Connection.Reply send(String method, String path, String accept, Connection.@Nullable Body body) {
    return fromAnApiServer(connection.send(method, path, accept, body));
  }

  /** A 404 means "not installed here" only if it came from an API server, and not from a proxy. */
  private Connection.Reply fromAnApiServer(Connection.Reply reply) {
    if (reply.status() == 404 && !ApiErrors.objectMissing(reply)) {
      Connection.Reply core = discovery("/api");
      if (core.status() == 404 || parse(core, "discovery").items("/versions").isEmpty()) {
        throw TargetException.refused(
            reply.server() + " does not serve the Kubernetes API. Check the kubeconfig's server.");
      }
    }
    return reply;
  }

  static KubeObject parse(Connection.Reply reply, String what) {
    if (!reply.ok()) {
      throw ApiErrors.explain(reply, what);
    }
    try {
      return new KubeObject(ObjectParser.read(reply.content()));
    } catch (IOException e) {
      throw new TargetException(
          Trouble.NO_ANSWER, reply.server() + " answered with something other than JSON.");
    }
  }

  static String encode(String value) {
    return URLEncoder.encode(value, UTF_8);
  }

  @Override
  public void close() {
    connection.close();
  }
}
