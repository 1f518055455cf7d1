package dev.molt.internal.tools.build;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.core.session.TestEngine;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.classpath.ProjectLibraries;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.load.Platform;
import dev.molt.internal.reload.watch.SourceTree;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.reporting.legacy.xml.LegacyXmlReportGeneratingListener;

/** {@code molt test}: compiles tests/ beside the scripts, and runs them on the JUnit platform. */
public final class TestRun implements AutoCloseable {
    private static final String REPORTS = "build/test-results";
    private static final List<String> JUNIT_PACKAGES = List.of("org.junit.", "org.opentest4j.", "org.apiguardian.");

    private final Project project;
    private final Path classes;
    private final List<Path> libraries;
    private final List<String> testClasses;

    private TestRun(CompiledProject compiled, List<CompiledFile> tests, List<Path> libraries) throws IOException {
        project = compiled.project();
        this.libraries = libraries;
        testClasses = tests.stream()
                .flatMap(file -> file.classes().keySet().stream())
                .map(name -> name.replace('/', '.'))
                .toList();
        classes = Files.createTempDirectory("molt-test-classes");
        for (CompiledFile file :
                Stream.concat(compiled.files().stream(), tests.stream()).toList()) {
            for (Map.Entry<String, byte[]> each : file.classes().entrySet()) {
                AtomicFile.write(classes.resolve(each.getKey() + ".class"), each.getValue());
            }
        }
    }

    /** Refuses with the compiler's errors. */
    public static TestRun compile(Project project, Consumer<String> warnings) {
        SourceTree sources = new SourceTree(project, project.root().resolve("tests"));
        sources.readAll();
        Stream<Path> junit = Stream.of(
                        org.junit.jupiter.api.Test.class,
                        org.junit.jupiter.params.ParameterizedTest.class,
                        org.junit.platform.commons.JUnitException.class,
                        org.opentest4j.AssertionFailedError.class,
                        org.apiguardian.api.API.class)
                .map(ClassPath::locationOf);
        List<Path> libraries = ProjectLibraries.forTests(project, warnings);
        try (CompiledProject compiled = CompiledProject.of(project, BuildType.DEBUG, warnings);
                ClassPath classPath =
                        new ClassPath(Stream.concat(junit, libraries.stream()).toList(), warnings)) {
            return new TestRun(
                    compiled, compiled.compile(sources.files().values(), new ScriptCompiler(classPath)), libraries);
        } catch (IOException e) {
            throw new MoltException("The compiled tests cannot be written: " + e, e);
        }
    }

    /** Prints each result, writes the XML report, and says whether nothing failed. */
    public boolean run(PrintStream out) {
        ClassLoader outer = Thread.currentThread().getContextClassLoader();

        // JUnit finds its engine through the context loader, so it opens before that changes. Scripts and tests share
        // one loader, so that a test has package access.
        try (LauncherSession junit = LauncherFactory.openSession();
                URLClassLoader loader = Platform.isolated(
                        ScriptOrigin.NAME,
                        Stream.concat(Stream.of(classes), libraries.stream()).toList(),
                        JUNIT_PACKAGES)) {
            loader.setDefaultAssertionStatus(true);
            Thread.currentThread().setContextClassLoader(loader);
            System.setProperty(TestEngine.PROJECT_PROPERTY, project.root().toString());
            TestPrinter printer = new TestPrinter(out);
            LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
            for (String name : testClasses) {
                Class<?> type = loader.loadClass(name);
                // JUnit finds @Nested classes through their outer class.
                if (type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers())) {
                    request.selectors(DiscoverySelectors.selectClass(type));
                }
            }
            junit.getLauncher()
                    .execute(
                            request.build(),
                            printer,
                            new LegacyXmlReportGeneratingListener(
                                    project.root().resolve(REPORTS),
                                    new PrintWriter(out, true, StandardCharsets.UTF_8)));
            out.println(
                    testClasses.isEmpty()
                            ? "There are no tests. Put JUnit 5 tests in tests/."
                            : "The report is in " + REPORTS + "/.\n" + printer.summary());
            return printer.nothingFailed();
        } catch (IOException | ClassNotFoundException e) {
            throw new MoltException("The tests cannot be run: " + e, e);
        } finally {
            Thread.currentThread().setContextClassLoader(outer);
        }
    }

    @Override
    public void close() {
        org.apache.commons.io.FileUtils.deleteQuietly(classes.toFile());
    }
}
