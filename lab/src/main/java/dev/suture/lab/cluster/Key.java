package dev.suture.lab.cluster;

import com.fasterxml.jackson.databind.JsonNode;

/** Names an object of a known kind. The namespace is empty if the kind has none. */
public record Key(String namespace, String name) {

  public static Key of(JsonNode object) {
    return new Key(object.at("/metadata/namespace").asText(), object.at("/metadata/name").asText());
  }

  public static Key clusterWide(String name) {
    return new Key("", name);
  }

  /** Another object in the same namespace. */
  public Key sibling(String otherName) {
    return new Key(namespace, otherName);
  }
}
