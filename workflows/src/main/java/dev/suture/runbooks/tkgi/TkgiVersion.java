package dev.suture.runbooks.tkgi;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where a TKGI version stands with the fault. */
enum TkgiVersion {
  EARLIER,
  AFFECTED,
  FIXED,
  UNREADABLE;

  static final String FIRST_FIXED = "1.19.2";

  private static final Pattern FORM =
      Pattern.compile("v?(\\d{1,4})\\.(\\d{1,4})\\.(\\d{1,4})([-+].*)?");
  private static final int[] FAULT_ARRIVES = {1, 18, 0};
  private static final int[] FIX_ARRIVES = {1, 19, 2};

  static TkgiVersion of(String version) {
    Matcher matcher = FORM.matcher(version);
    if (!matcher.matches()) {
      return UNREADABLE;
    }
    int[] numbers =
        IntStream.rangeClosed(1, 3).map(part -> Integer.parseInt(matcher.group(part))).toArray();
    if (Arrays.compare(numbers, FAULT_ARRIVES) < 0) {
      return EARLIER;
    }
    return Arrays.compare(numbers, FIX_ARRIVES) < 0 ? AFFECTED : FIXED;
  }
}
