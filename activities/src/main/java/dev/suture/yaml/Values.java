package dev.suture.yaml;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cel.common.values.NullValue;
import dev.suture.json.Json;
import dev.suture.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** Converts between JSON, the values of CEL, and text. */
final class Values {
  static final Object NULL = NullValue.NULL_VALUE;

  private static final int MOST_PARTS = 100_000;

  private Values() {}

  /** Maps are viewed and not copied, since an expression looks at little of each object. */
  static Object of(JsonNode json) {
    return switch (json.getNodeType()) {
      case OBJECT -> new ObjectView(json);
      case ARRAY -> json.valueStream().map(Values::of).toList();
      case STRING -> json.textValue();
      case BOOLEAN -> json.booleanValue();
      case NUMBER -> number(json);
      default -> NULL;
    };
  }

  private static Object number(JsonNode json) {
    if (json.isIntegralNumber() && json.canConvertToLong()) {
      return json.longValue();
    }
    return json.doubleValue();
  }

  static boolean isNull(Object value) {
    return value == NULL;
  }

  /** An optional stands for its value, and an empty one for null. */
  static Object unwrap(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.isPresent() ? unwrap(optional.get()) : NULL;
    }
    return value;
  }

  /** The result may share parts with what was read, and must not be changed. */
  static JsonNode toJson(Object value) {
    return new JsonWriter().write(value);
  }

  static String toText(Object value) {
    if (value instanceof Duration duration) {
      return (duration.isNegative() ? "-" : "") + Text.duration(duration.abs());
    }
    JsonNode json = toJson(value);
    return json.isArray()
        ? json.valueStream().map(Values::plain).collect(joining(", "))
        : plain(json);
  }

  private static String plain(JsonNode json) {
    return json.isContainerNode() ? json.toString() : json.asText();
  }

  static String typeOf(Object value) {
    return switch (toJson(value).getNodeType()) {
      case OBJECT -> "a map";
      case ARRAY -> "a list";
      case BOOLEAN -> "true or false";
      case NUMBER -> "a number";
      case NULL -> "null";
      default -> "text";
    };
  }

  /** It counts, since a small expression can describe a huge value by repeating one part. */
  private static final class JsonWriter {
    private int parts;

    JsonNode write(Object wrapped) {
      if (++parts > MOST_PARTS) {
        throw new ExpressionException(
            "A value has more than the limit of " + MOST_PARTS + " parts.");
      }
      Object value = unwrap(wrapped);
      if (value instanceof ObjectView view) {
        return view.json();
      }
      if (value instanceof Map<?, ?> map) {
        ObjectNode object = Json.object();
        map.forEach((key, entry) -> object.set(String.valueOf(key), write(entry)));
        return object;
      }
      if (value instanceof Collection<?> items) {
        ArrayNode array = Json.array();
        items.forEach(item -> array.add(write(item)));
        return array;
      }
      return scalar(value);
    }

    private static JsonNode scalar(Object value) {
      if (isNull(value)) {
        return NullNode.getInstance();
      }
      if (value instanceof Boolean flag) {
        return BooleanNode.valueOf(flag);
      }
      if (value instanceof Double fraction) {
        return DoubleNode.valueOf(fraction);
      }
      if (value instanceof Number number) {
        long whole = number.longValue();
        return whole == (int) whole ? IntNode.valueOf((int) whole) : LongNode.valueOf(whole);
      }
      if (value instanceof Duration duration) {
        return TextNode.valueOf(duration.toSeconds() + "s");
      }
      if (value instanceof String || value instanceof Instant) {
        return TextNode.valueOf(value.toString());
      }
      throw new ExpressionException("Bytes and types cannot be shown or written; use string().");
    }
  }
}
