package dev.suture.lab.console;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.security.auth.module.UnixSystem;
import dev.suture.json.Json;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium with a new profile, which can reach 127.0.0.1 and nothing else. */
final class Browser implements AutoCloseable {
  private static final int MOST_TABS = 40;

  private final ChromeDriver driver;

  private Browser(ChromeDriver driver) {
    this.driver = driver;
  }

  /** Skips the test if Chromium is missing, except in CI, where that would hide a failure. */
  static Browser start() {
    Optional<Path> chromium = onPath("chromium");
    Optional<Path> chromedriver = onPath("chromedriver");
    boolean installed = chromium.isPresent() && chromedriver.isPresent();
    String missing = "needs chromium and chromedriver on PATH (Debian: chromium, chromium-driver)";
    assumeTrue(installed || "true".equals(System.getenv("CI")), missing);
    assertThat(installed).withFailMessage(missing).isTrue();
    // Given both paths, Selenium never runs its manager, which downloads and sends statistics.
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(chromedriver.get().toFile())
            .build();
    return new Browser(new ChromeDriver(service, options(chromium.get())));
  }

  ChromeDriver driver() {
    return driver;
  }

  void open(String url) {
    driver.get(url);
  }

  /** Waits until the element is visible. */
  @CanIgnoreReturnValue
  WebElement find(String selector) {
    return find(By.cssSelector(selector));
  }

  WebElement find(By locator) {
    return patiently(locator).until(() -> visible(locator), Objects::nonNull);
  }

  void click(String selector) {
    click(By.cssSelector(selector));
  }

  void click(By locator) {
    patiently(locator).untilAsserted(() -> visible(locator).click());
  }

  void awaitText(String selector, String... parts) {
    patiently(selector)
        .untilAsserted(
            () -> assertThat(visible(By.cssSelector(selector)).getText()).contains(parts));
  }

  String textInFrame(String frame, String selector) {
    Callable<String> read =
        () -> {
          try {
            driver.switchTo().frame(visible(By.cssSelector(frame)));
            return visible(By.cssSelector(selector)).getText();
          } finally {
            driver.switchTo().defaultContent();
          }
        };
    return patiently(selector).until(read, text -> !text.isEmpty());
  }

  /** Types wherever the focus is. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void tabTo(String id) {
    for (int tabs = 0; tabs < MOST_TABS; tabs++) {
      if (id.equals(driver.switchTo().activeElement().getDomAttribute("id"))) {
        return;
      }
      press(Keys.TAB);
    }
    throw new AssertionError("The Tab key does not reach #" + id);
  }

  void emulate(int width, int height, String colourScheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    Map<String, String> scheme = Map.of("name", "prefers-color-scheme", "value", colourScheme);
    driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
  }

  /** Saves what is in view under {@code target/screenshots}. */
  void screenshot(String name) {
    try {
      Path folder = Files.createDirectories(Path.of("target", "screenshots"));
      Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The web addresses that pages have asked for since the last call, blocked ones included. */
  List<String> requests() {
    return log(LogType.PERFORMANCE).stream()
        .map(entry -> Json.read(entry, JsonNode.class).path("message"))
        .filter(event -> event.path("method").asText().equals("Network.requestWillBeSent"))
        .map(event -> event.at("/params/request/url").asText())
        .filter(url -> url.startsWith("http"))
        .toList();
  }

  /** Script errors, failed requests and breaches of the page's policy since the last call. */
  List<String> errors() {
    return log(LogType.BROWSER);
  }

  @Override
  public void close() {
    driver.quit();
  }

  /** A live page may replace or cover an element at any moment, so a failed step is repeated. */
  private static ConditionFactory patiently(Object subject) {
    return await(subject.toString())
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200))
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  private WebElement visible(By locator) {
    return driver.findElements(locator).stream()
        .filter(WebElement::isDisplayed)
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("nothing visible for " + locator));
  }

  private List<String> log(String type) {
    return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage).toList();
  }

  private static ChromeOptions options(Path chromium) {
    ChromeOptions options = new ChromeOptions().setBinary(chromium.toFile());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--window-size=1280,1000");
    if (new UnixSystem().getUid() == 0) {
      // Chromium does not start as root with its sandbox on.
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.PERFORMANCE, "ALL", LogType.BROWSER, "SEVERE"));
    return options;
  }

  private static Optional<Path> onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(requireNonNullElse(System.getenv("PATH"), ""))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
