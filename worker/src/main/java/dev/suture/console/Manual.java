package dev.suture.console;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** A runbook's README as HTML. It is the only markup that the templates do not escape. */
final class Manual {
  private static final Pattern OTHER_RUNBOOK =
      Pattern.compile("\\.\\./([a-z0-9-]+)/(?:README\\.md)?(#.*)?");
  private static final List<Extension> TABLES = List.of(TablesExtension.create());
  private static final Parser PARSER = Parser.builder().extensions(TABLES).build();
  private static final TextContentRenderer TEXT = TextContentRenderer.builder().build();
  private static final HtmlRenderer HTML =
      HtmlRenderer.builder()
          .extensions(TABLES)
          .escapeHtml(true)
          .sanitizeUrls(true)
          .attributeProviderFactory(context -> Manual::adjust)
          .build();

  private Manual() {}

  /** Leaves out the title, since the page has its own. */
  static String toHtml(String markdown) {
    Node document = PARSER.parse(markdown);
    if (document.getFirstChild() instanceof Heading title && title.getLevel() == 1) {
      title.unlink();
    }
    return HTML.render(document);
  }

  private static void adjust(Node node, String tag, Map<String, String> attributes) {
    if (node instanceof Heading) {
      String words = TEXT.render(node).strip().toLowerCase(Locale.ROOT);
      attributes.put("id", words.replaceAll("[^a-z0-9 -]", "").replace(' ', '-'));
    } else if (node instanceof Link link) {
      redirect(link.getDestination(), attributes);
    }
  }

  /** A link to another file of the repository leads nowhere here, so it names the file instead. */
  private static void redirect(String destination, Map<String, String> attributes) {
    Matcher other = OTHER_RUNBOOK.matcher(destination);
    if (other.matches()) {
      attributes.put("href", other.replaceFirst("/runbooks/$1$2"));
    } else if (!destination.startsWith("#") && !destination.startsWith("https://")) {
      attributes.remove("href");
      attributes.put("title", destination);
    }
  }
}
