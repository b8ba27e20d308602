package dev.suture.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import dev.suture.text.BadInputException;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Names a record's unknown and missing keys. Left to itself, Jackson runs the constructor first,
 * which would report a mistyped key as a missing one.
 */
final class StrictRecords extends BeanDeserializerModifier {
  private static final long serialVersionUID = 1L;

  @Override
  public JsonDeserializer<?> modifyDeserializer(
      DeserializationConfig config, BeanDescription description, JsonDeserializer<?> deserializer) {
    boolean hasKeys =
        description.getBeanClass().isRecord()
            && deserializer instanceof BeanDeserializerBase bean
            && bean.getValueInstantiator().canCreateFromObjectWith();
    return hasKeys ? new Checked(deserializer) : deserializer;
  }

  private static final class Checked extends DelegatingDeserializer {
    private static final long serialVersionUID = 1L;

    Checked(JsonDeserializer<?> delegate) {
      super(delegate);
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> delegate) {
      return new Checked(delegate);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      if (!parser.isExpectedStartObjectToken()) {
        return super.deserialize(parser, context);
      }
      JsonNode section = context.readTree(parser);
      Node.requireKnownKeys(
          section, getKnownPropertyNames().stream().map(String::valueOf).toList());
      try (JsonParser again = section.traverse(parser.getCodec())) {
        again.nextToken();
        Object value = super.deserialize(again, context);
        for (RecordComponent component : absentButRequired(section)) {
          // The constructor may have filled in a default.
          if (valueOf(component, value) == null) {
            throw Node.missing(component.getName());
          }
        }
        return value;
      } catch (ValueInstantiationException e) {
        List<RecordComponent> absent = absentButRequired(section);
        if (e.getCause() instanceof NullPointerException && !absent.isEmpty()) {
          throw Node.missing(absent.get(0).getName());
        }
        throw e;
      }
    }

    private List<RecordComponent> absentButRequired(JsonNode section) {
      return Arrays.stream(handledType().getRecordComponents())
          .filter(component -> !section.hasNonNull(component.getName()) && isRequired(component))
          .toList();
    }

    private static boolean isRequired(RecordComponent component) {
      Class<?> type = component.getType();
      return !type.isPrimitive()
          && !Collection.class.isAssignableFrom(type)
          && !Map.class.isAssignableFrom(type)
          && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private static @Nullable Object valueOf(RecordComponent component, Object value) {
      try {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        return accessor.invoke(value);
      } catch (ReflectiveOperationException e) {
        throw new BadInputException("cannot read '" + component.getName() + "': " + e);
      }
    }
  }
}
