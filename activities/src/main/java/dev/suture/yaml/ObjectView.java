package dev.suture.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.CelValue;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object as a read-only map. A field that holds null is absent, as it is to the API server.
 *
 * <p>CEL walks the whole of any other map at each step that yields it, which would be most of a
 * scan's time. It leaves its own {@link CelValue} alone. That class is internal to CEL, so {@code
 * ObjectViewTest} checks at each upgrade that this still holds.
 */
@SuppressWarnings("Immutable") // Nothing changes what was read.
final class ObjectView extends CelValue implements Map<String, Object> {
  private final JsonNode json;

  ObjectView(JsonNode json) {
    this.json = json;
  }

  JsonNode json() {
    return json;
  }

  @Override
  public Object value() {
    return this;
  }

  @Override
  public boolean isZeroValue() {
    return isEmpty();
  }

  @Override
  public CelType celType() {
    return MapType.create(SimpleType.DYN, SimpleType.DYN);
  }

  @Override
  public boolean containsKey(Object key) {
    return key instanceof String name && json.hasNonNull(name);
  }

  @Override
  public @Nullable Object get(Object key) {
    return containsKey(key) ? Values.of(json.get((String) key)) : null;
  }

  private Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    json.forEachEntry((key, value) -> fields.put(key, Values.of(value)));
    fields.values().removeIf(Values::isNull);
    return Collections.unmodifiableMap(fields);
  }

  @Override
  public int size() {
    return fields().size();
  }

  @Override
  public boolean isEmpty() {
    return fields().isEmpty();
  }

  @Override
  public boolean containsValue(Object value) {
    return fields().containsValue(value);
  }

  @Override
  public Set<String> keySet() {
    return fields().keySet();
  }

  @Override
  public Collection<Object> values() {
    return fields().values();
  }

  @Override
  public Set<Map.Entry<String, Object>> entrySet() {
    return fields().entrySet();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Map<?, ?> && fields().equals(other);
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return fields().toString();
  }

  @Override
  public Object put(String key, Object value) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Object remove(Object key) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void putAll(Map<? extends String, ?> entries) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void clear() {
    throw new UnsupportedOperationException();
  }
}
