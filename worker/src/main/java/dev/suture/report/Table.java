package dev.suture.report;

import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns that line up. An empty cell shows a dash, so that every row has as many fields. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;

  public Table(String... headings) {
    widths = new int[headings.length];
    add(headings);
  }

  public void add(String... cells) {
    List<String> row = Arrays.stream(cells).map(Table::cell).toList();
    for (int column = 0; column < widths.length; column++) {
      widths[column] = Math.max(widths[column], row.get(column).length());
    }
    rows.add(row);
  }

  public String render(Style style) {
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      lines.add(lines.isEmpty() ? style.bold(line(row)) : line(row));
    }
    return String.join("\n", lines);
  }

  private String line(List<String> row) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = row.get(column);
      line.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
    }
    return line.toString().stripTrailing();
  }

  private static String cell(String text) {
    return text.isEmpty() ? "-" : Style.safe(Text.oneLine(text));
  }
}
