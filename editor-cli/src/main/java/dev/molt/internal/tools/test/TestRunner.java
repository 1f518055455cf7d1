package dev.molt.internal.tools.test;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.load.Platform;
import dev.molt.internal.reload.watch.TreeScan;
import dev.molt.internal.tools.verdict.ExitGuard;
import dev.molt.internal.tools.verdict.Result;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs compiled tests. Every test gets a result, even one that hangs or tries to end the process. */
public final class TestRunner {
    private static final List<String> JUNIT_PACKAGES = List.of("org.junit.", "org.opentest4j.", "org.apiguardian.");
    private static final String AUTODETECTION = "junit.jupiter.extensions.autodetection.";
    private static final long POLL_MILLIS = 50;
    private static final ResultPrinter.TestName WHOLE_RUN = new ResultPrinter.TestName("tests", "tests/", "tests/");

    private final Path testFolder;
    private final ClassLoader loader;
    private final ResultPrinter results;

    /** Maps each class in tests/ to the path of its source file. */
    private final Map<Class<?>, String> classes = new LinkedHashMap<>();

    private final Set<UniqueId> settled = ConcurrentHashMap.newKeySet();
    private final List<TestPlan> plans = new ArrayList<>();

    /**
     * Creates a runner for the classes that {@link #prepare} has written to {@code classFolder}. {@code testFolder} is
     * the project's tests/, which goes on the class path for its resource files.
     */
    public TestRunner(Path classFolder, Path testFolder, List<Path> libraries, PrintStream out) {
        this.testFolder = testFolder;
        // Scripts and tests share one class loader, so that tests can use package-private members. The loader is never
        // closed, because a shutdown hook that a script or test has added may still need to load classes.
        loader = Platform.isolated(
                ScriptOrigin.NAME,
                Stream.concat(Stream.of(classFolder, testFolder), libraries.stream())
                        .toList(),
                JUNIT_PACKAGES);
        loader.setDefaultAssertionStatus(true);
        results = new ResultPrinter(out);
    }

    /** Writes the classes of scripts and tests, given by their internal names, into the folder. */
    public static void prepare(Path classFolder, Map<String, byte[]> classes) throws IOException {
        for (Map.Entry<String, byte[]> each : classes.entrySet()) {
            AtomicFile.write(classFolder.resolve(each.getKey() + ".class"), LoopChecks.addTo(each.getValue()));
        }
        // Write service files for JUnit's test engine and Molt's timeout extension. JUnit looks for those files through
        // the project's class loader, which cannot see the ones in Molt's jars.
        offer(classFolder, TestEngine.class, "org.junit.jupiter.engine.JupiterTestEngine");
        offer(classFolder, Extension.class, Timeouts.class.getName());
    }

    private static void offer(Path classFolder, Class<?> service, String provider) throws IOException {
        AtomicFile.write(
                classFolder.resolve("META-INF/services/" + service.getName()),
                provider.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Runs the tests, prints each result as it arrives, and returns them all. The list is empty only if tests/ has no
     * files. {@code timeLimit} is the limit that molt.json sets.
     */
    public List<Result> run(List<CompiledFile> tests, Duration timeLimit) {
        ExitGuard.install();
        try {
            for (CompiledFile file : tests) {
                for (String name : new TreeSet<>(file.classes().keySet())) {
                    classes.put(loader.loadClass(name.replace('/', '.')), file.path());
                }
            }
            try (TimeLimit limit = new TimeLimit(timeLimit)) {
                runRounds(limit);
            }
            if (!plans.isEmpty()) {
                new MissedTests(plans).report(classes, results);
            }
        } catch (ClassNotFoundException | LinkageError | InterruptedException | RuntimeException e) {
            results.failed(WHOLE_RUN, Duration.ZERO, e);
        }
        ExitGuard.takeRefusal().ifPresent(exit -> results.failed(WHOLE_RUN, Duration.ZERO, exit));
        if (results.all().isEmpty() && !TreeScan.of(List.of(testFolder)).files().isEmpty()) {
            results.failed(WHOLE_RUN, "it has files, but no test. Mark a method of a Java class with @Test.");
        }
        return results.all();
    }

    private void runRounds(TimeLimit limit) throws InterruptedException {
        Round round;
        boolean abandoned;
        do {
            round = new Round(results, settled);
            Thread junit = start(round);
            do {
                junit.join(POLL_MILLIS);
                abandoned = round.abandonIfStuck(limit.poll());
            } while (!abandoned && junit.isAlive());
            round.plan().ifPresent(plans::add);
        } while (abandoned);
        round.failUnsettled();
    }

    /** Runs the round on a new thread, so that the caller can go on if a test never returns. */
    private Thread start(Round round) {
        Thread thread = new Thread(() -> execute(round), "molt-test");
        thread.setDaemon(true);
        thread.setContextClassLoader(loader);
        thread.start();
        return thread;
    }

    private void execute(Round round) {
        try {
            LauncherFactory.create().execute(request(), round);
        } catch (Throwable thrown) {
            // Report a failure of the whole run. JUnit throws if a test runs out of memory, or if a test engine was
            // made for another version of JUnit.
            results.failed(WHOLE_RUN, Duration.ZERO, thrown);
        }
    }

    private LauncherDiscoveryRequest request() {
        PostDiscoveryFilter unsettled =
                test -> FilterResult.includedIf(settled.stream().noneMatch(test.getUniqueId()::hasPrefix));
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(classes.keySet().stream()
                        // JUnit finds @Nested classes through their outer class.
                        .filter(type -> type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers()))
                        .map(DiscoverySelectors::selectClass)
                        .toList())
                .filters(unsettled)
                .configurationParameter(AUTODETECTION + "enabled", "true")
                .configurationParameter(AUTODETECTION + "include", detectedExtensions())
                .build();
    }

    /**
     * Returns the pattern of the JUnit extensions to auto-detect: {@link Timeouts}, and any that the project's JUnit
     * settings enable.
     */
    private static String detectedExtensions() {
        ConfigurationParameters own =
                LauncherDiscoveryRequestBuilder.request().build().getConfigurationParameters();
        return own.getBoolean(AUTODETECTION + "enabled").orElse(false)
                ? own.get(AUTODETECTION + "include").orElse("*") + "," + Timeouts.class.getName()
                : Timeouts.class.getName();
    }
}
