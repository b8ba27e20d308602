package dev.suture.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.text.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part of the config that knows where it is, so that every error can say so. */
record Node(Path file, String path, JsonNode json) {
  Node get(String key) {
    return new Node(file, path.isEmpty() ? key : path + "." + key, json.path(key));
  }

  boolean absent() {
    return json.isMissingNode() || json.isNull();
  }

  Map<String, Node> entries() {
    if (!absent() && !json.isObject()) {
      throw error("expected keys and values");
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    json.forEachEntry((key, value) -> entries.put(key, get(key)));
    return entries;
  }

  List<Node> items() {
    if (!absent() && !json.isArray()) {
      throw error("expected a list, such as [a, b]");
    }
    List<Node> items = new ArrayList<>();
    for (int index = 0; index < json.size(); index++) {
      Node item = new Node(file, path + "[" + index + "]", json.get(index));
      if (item.absent()) {
        throw item.error("an entry is empty");
      }
      items.add(item);
    }
    return items;
  }

  void allowOnly(Collection<String> keys) {
    entries();
    check(() -> requireKnownKeys(json, keys));
  }

  /** An absent section is bound as one with no keys. */
  <T> T as(Class<T> type) {
    try {
      return Binding.MAPPER.treeToValue(absent() ? Binding.MAPPER.createObjectNode() : json, type);
    } catch (JsonMappingException e) {
      throw new Node(file, path + Binding.path(e), json).error(Binding.cause(e));
    } catch (JsonProcessingException e) {
      throw error("the value is not valid");
    } catch (BadInputException e) {
      throw error(e.getMessage());
    }
  }

  <T> Optional<T> optional(Class<T> type) {
    return absent() ? Optional.empty() : Optional.of(as(type));
  }

  <T> List<T> listOf(Class<T> type) {
    return items().stream().map(item -> item.as(type)).toList();
  }

  /** Runs code that may throw {@link BadInputException}, and adds this place to its message. */
  <T> T checked(Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInputException e) {
      throw error(e.getMessage());
    }
  }

  void check(Runnable work) {
    try {
      work.run();
    } catch (BadInputException e) {
      throw error(e.getMessage());
    }
  }

  BadInputException error(@Nullable String cause) {
    return new BadInputException(file + ": " + (path.isEmpty() ? "" : path + ": ") + cause);
  }

  static void requireKnownKeys(JsonNode section, Collection<String> keys) {
    for (Map.Entry<String, JsonNode> entry : section.properties()) {
      if (!keys.contains(entry.getKey())) {
        throw BadInputException.unknown("key", entry.getKey(), keys);
      }
    }
  }

  static BadInputException missing(String key) {
    return new BadInputException("the key '" + key + "' is missing");
  }
}
