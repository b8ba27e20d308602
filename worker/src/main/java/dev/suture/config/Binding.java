package dev.suture.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.suture.settings.SecretRef;
import dev.suture.text.BadInputException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Jackson set up to guess nothing, and its failures put in a user's words. */
final class Binding {
  static final ObjectMapper MAPPER = newMapper();

  private Binding() {}

  private static ObjectMapper newMapper() {
    SimpleModule strictness = new SimpleModule();
    strictness.addDeserializer(Duration.class, new Durations());
    strictness.setDeserializerModifier(new StrictRecords());
    JsonSetter.Value emptyIfMissing = JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.FAIL);
    return JsonMapper.builder()
        .addModule(new JavaTimeModule())
        .addModule(strictness)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
        // YAML reads 1.10 as 1.1 and 010 as 8, so the text that was typed is gone by now.
        .withCoercionConfig(
            LogicalType.Textual,
            text ->
                text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                    .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                    .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
        .withConfigOverride(List.class, type -> type.setSetterInfo(emptyIfMissing))
        .withConfigOverride(Set.class, type -> type.setSetterInfo(emptyIfMissing))
        .withConfigOverride(Map.class, type -> type.setSetterInfo(emptyIfMissing))
        .build();
  }

  /** The keys below the bound node, such as {@code .rules[0].approval}. */
  static String path(JsonMappingException failure) {
    StringBuilder path = new StringBuilder();
    for (JsonMappingException.Reference step : failure.getPath()) {
      String key = step.getFieldName();
      path.append(key == null ? "[" + step.getIndex() + "]" : "." + key);
    }
    return path.toString();
  }

  /** Jackson's own messages are not used: they name classes, and quote what may be a secret. */
  static String cause(JsonMappingException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadInputException) {
        return requireNonNullElse(cause.getMessage(), "");
      }
    }
    if (failure instanceof InvalidNullException) {
      return "an entry is empty";
    }
    if (failure instanceof InvalidFormatException format && format.getTargetType().isEnum()) {
      String given = String.valueOf(format.getValue());
      BadInputException unknown =
          BadInputException.unknown("value", given, labels(format.getTargetType()));
      return requireNonNullElse(unknown.getMessage(), "");
    }
    if (failure instanceof MismatchedInputException mismatch) {
      return "expected " + describe(mismatch.getTargetType());
    }
    return "the value is not valid";
  }

  private static List<String> labels(Class<?> type) {
    return Arrays.stream(type.getEnumConstants())
        .map(constant -> MAPPER.convertValue(constant, String.class))
        .toList();
  }

  private static String describe(@Nullable Class<?> type) {
    if (type == null) {
      return "another kind of value";
    }
    if (type.isEnum()) {
      return "one of " + String.join(", ", labels(type));
    }
    if (Collection.class.isAssignableFrom(type)) {
      return "a list, such as [a, b]";
    }
    if (type == String.class) {
      return "text; put a number or true or false in quotes";
    }
    if (type == boolean.class || type == Boolean.class) {
      return "true or false";
    }
    if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
      return "a whole number";
    }
    if (type == SecretRef.class) {
      return "file:PATH or env:NAME, with no space after the colon";
    }
    if (type == LocalTime.class) {
      return "a time of day such as \"22:00\"";
    }
    return type == ZoneId.class ? "a time zone such as Europe/Berlin" : "keys and values";
  }
}
