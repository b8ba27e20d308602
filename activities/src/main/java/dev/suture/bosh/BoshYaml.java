package dev.suture.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.suture.json.Json;
import dev.suture.targets.TargetException;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Reads the Director's YAML. Aliases are followed, which Jackson does not do, and every scalar
 * stays text, so that version 22.10 does not become 22.1.
 */
public final class BoshYaml {
  private static final int LONGEST_DOCUMENT = 64 << 20;
  private static final int MOST_ALIASES = 10_000;

  private BoshYaml() {}

  /** {@code what} names the document in an error, which never quotes it: it may hold secrets. */
  public static JsonNode parse(String text, String what) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(LONGEST_DOCUMENT);
    options.setMaxAliasesForCollections(MOST_ALIASES);
    options.setMergeOnCompose(true);
    options.setTagInspector(tag -> true);
    try {
      // Composing builds no objects, so Ruby's tags are harmless.
      return tree(new Yaml(options).compose(new StringReader(text)));
    } catch (YAMLException e) {
      throw TargetException.refused("The Director's copy of " + what + " is not valid YAML.");
    }
  }

  private static JsonNode tree(@Nullable Node node) {
    if (node instanceof MappingNode mapping) {
      ObjectNode object = Json.object();
      for (NodeTuple entry : mapping.getValue()) {
        object.set(tree(entry.getKeyNode()).asText(), tree(entry.getValueNode()));
      }
      return object;
    }
    if (node instanceof SequenceNode sequence) {
      return Json.array().addAll(sequence.getValue().stream().map(BoshYaml::tree).toList());
    }
    if (node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)) {
      return TextNode.valueOf(scalar.getValue());
    }
    return NullNode.getInstance();
  }
}
