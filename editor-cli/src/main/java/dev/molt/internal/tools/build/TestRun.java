package dev.molt.internal.tools.build;

import dev.molt.MoltException;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.session.TestEngine;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.classpath.ProjectLibraries;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.watch.SourceTree;
import dev.molt.internal.tools.test.TestRunner;
import dev.molt.internal.tools.verdict.Result;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Implements {@code molt test}. It compiles the scripts and tests/ into a temporary folder, and runs the tests from
 * there.
 */
public final class TestRun implements AutoCloseable {
    private static final String FOLDER = "tests";

    private final Project project;
    private final Path classes;
    private final List<Path> libraries;
    private final List<CompiledFile> tests;
    private final Duration timeLimit;

    private TestRun(CompiledProject compiled, List<CompiledFile> tests, List<Path> libraries) throws IOException {
        project = compiled.project();
        this.tests = tests;
        timeLimit = project.readSettings(unknownKey -> {}).timeLimit();
        classes = Files.createTempDirectory("molt-test-classes");
        // The scripts' resources get a folder that comes after tests/ on the class path. So a resource in tests/
        // overrides one of the same name, as under Maven.
        Path resources = Files.createDirectory(classes.resolve("script-resources"));
        compiled.readResources((name, content) -> AtomicFile.write(resources.resolve(name), content));
        this.libraries = Stream.concat(Stream.of(resources), libraries.stream()).toList();
        TestRunner.prepare(classes, StaticsRewriter.rewrite(compiled.files(), tests));
    }

    /** Compiles the scripts and the tests. If that fails, it throws a {@code MoltException} that lists the errors. */
    public static TestRun compile(Project project, Consumer<String> warnings) {
        SourceTree sources = new SourceTree(project, project.root().resolve(FOLDER));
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

    /** Runs the tests, prints each result as it arrives, and returns them all. */
    public List<Result> run(PrintStream out) {
        System.setProperty(TestEngine.PROJECT_PROPERTY, project.root().toString());
        return new TestRunner(classes, project.root().resolve(FOLDER), libraries, out).run(tests, timeLimit);
    }

    @Override
    public void close() {
        org.apache.commons.io.FileUtils.deleteQuietly(classes.toFile());
    }
}
