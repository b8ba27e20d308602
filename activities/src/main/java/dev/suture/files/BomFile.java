package dev.suture.files;

import dev.suture.runbooks.capv.CapvTags;
import dev.suture.runbooks.capvbom.SetBomTag;
import dev.suture.targets.TargetException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A TKG BOM as it was read. The parser says where the CAPV image tag is, and an edit replaces those
 * characters alone. Errors never quote the file, which may turn out to be something else.
 */
final class BomFile {
  private static final int SIZE_LIMIT = 2 * 1024 * 1024;
  private static final char NO_BREAK_SPACE = '\u00A0';

  private final Path path;
  private final Charset charset;

  /** With its byte-order mark, if it has one, so that encoding it gives the same bytes. */
  private final String text;

  private final ScalarNode tag;

  private BomFile(Path path, byte[] bytes) {
    this.path = path;
    this.charset = charset(bytes);
    this.text = decode(bytes);
    this.tag = findTag();
  }

  /** Refuses a file that is not a BOM, or whose tag cannot be changed on its own. */
  static BomFile read(Path path) {
    try {
      if (Files.size(path) > SIZE_LIMIT) {
        throw TargetException.refused(path + " is over 2 MiB, which is too large for a BOM.");
      }
      return new BomFile(path, Files.readAllBytes(path));
    } catch (IOException e) {
      throw FileErrors.explain("read", path, e);
    }
  }

  String tag() {
    return tag.getValue();
  }

  int line() {
    return tag.getStartMark().getLine() + 1;
  }

  byte[] bytes() {
    return text.getBytes(charset);
  }

  /** The file's bytes with another tag, in the same quotes. */
  byte[] withTag(String other) {
    // The parser counts code points, and a String counts UTF-16 units.
    int start = text.offsetByCodePoints(0, tag.getStartMark().getIndex());
    int end = text.offsetByCodePoints(0, tag.getEndMark().getIndex());
    String written = text.substring(start, end).replace(tag(), other);
    byte[] edited = (text.substring(0, start) + written + text.substring(end)).getBytes(charset);
    if (!new BomFile(path, edited).tag().equals(other)) {
      throw refusal("spells the tag on line %d with escapes. Edit it by hand.".formatted(line()));
    }
    return edited;
  }

  private ScalarNode findTag() {
    Node releases = child(child(firstDocument(), "components"), "cluster_api_vsphere");
    if (!(releases instanceof SequenceNode list) || list.getValue().isEmpty()) {
      throw noTag();
    }
    Node images = child(unshared(list.getValue().get(0)), "images");
    Node value = child(child(images, "capvControllerImage"), "tag");
    if (value instanceof ScalarNode scalar
        && scalar.getValue().matches(CapvTags.PARAMETER.pattern())) {
      return scalar;
    }
    throw refusal("line %d does not hold an image tag.".formatted(lineOf(value)));
  }

  private Node firstDocument() {
    try {
      Iterator<Node> documents = new Yaml().composeAll(new StringReader(text)).iterator();
      if (!documents.hasNext()) {
        throw noTag();
      }
      return documents.next();
    } catch (MarkedYAMLException e) {
      int line = e.getProblemMark().getLine() + 1;
      throw refusal(
          "line %d is not valid YAML: %s.%s".formatted(line, e.getProblem(), pasteHint()));
    } catch (YAMLException e) {
      throw refusal("is not valid YAML: it has control characters, or nests too deeply.");
    }
  }

  private Node child(Node parent, String key) {
    if (!(parent instanceof MappingNode mapping)) {
      throw noTag();
    }
    List<NodeTuple> entries =
        mapping.getValue().stream()
            .filter(entry -> entry.getKeyNode() instanceof ScalarNode k && k.getValue().equals(key))
            .toList();
    if (entries.isEmpty()) {
      throw noTag();
    }
    if (entries.size() > 1) {
      int line = lineOf(entries.get(1).getKeyNode());
      throw refusal("line %d repeats the key '%s'. Remove one of them.".formatted(line, key));
    }
    return unshared(entries.get(0).getValueNode());
  }

  private Node unshared(Node node) {
    if (node.getAnchor() != null) {
      throw refusal(
          "line %d has a YAML anchor, so the tag may be shared with another component. Edit it by hand."
              .formatted(lineOf(node)));
    }
    return node;
  }

  private static int lineOf(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  private TargetException noTag() {
    return refusal("is not a TKG BOM: it has no " + SetBomTag.KEY + "." + pasteHint());
  }

  /** The Tanzu CLI would not read these as spaces either, so they are named and not accepted. */
  private String pasteHint() {
    int index = text.indexOf(NO_BREAK_SPACE);
    if (index < 0) {
      return "";
    }
    long line = text.substring(0, index + 1).lines().count();
    return " Line " + line + " has a no-break space; replace it with a plain one.";
  }

  private TargetException refusal(String problem) {
    return TargetException.refused(path + " " + problem);
  }

  private String decode(byte[] bytes) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw refusal("is not UTF-8 text. Save it as UTF-8.");
    }
  }

  private static Charset charset(byte[] bytes) {
    return switch (HexFormat.of().formatHex(bytes, 0, Math.min(2, bytes.length))) {
      case "fffe" -> StandardCharsets.UTF_16LE;
      case "feff" -> StandardCharsets.UTF_16BE;
      default -> StandardCharsets.UTF_8;
    };
  }
}
