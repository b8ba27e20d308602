package dev.suture.config;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.suture.settings.YamlFile;
import dev.suture.text.BadInputException;
import java.io.IOException;
import java.nio.file.Path;

/** Refuses the YAML that Jackson would misread without a word. */
final class PlainYaml {
  private PlainYaml() {}

  /** Jackson reads an alias as its own name, and stops after the first document. */
  static void require(Path file) {
    try (YAMLParser parser = new YAMLFactory().createParser(YamlFile.text(file))) {
      int documents = 0;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        String place = file + ": line " + parser.currentTokenLocation().getLineNr() + ": ";
        if (parser.isCurrentAlias()) {
          throw new BadInputException(place + "YAML aliases are not read; write the value out");
        }
        if (token.isStructEnd() && parser.getParsingContext().inRoot() && ++documents > 1) {
          throw new BadInputException(file + " holds more than one YAML document; remove the ---");
        }
      }
    } catch (IOException e) {
      // The first document has been read by now.
      throw new BadInputException(file + " has text after the end of its YAML document");
    }
  }
}
