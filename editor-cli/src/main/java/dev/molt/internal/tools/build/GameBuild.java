package dev.molt.internal.tools.build;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.core.shipped.DefaultCharset;
import dev.molt.internal.core.shipped.ShippedEngine;
import dev.molt.internal.core.shipped.ShippedGame;
import dev.molt.internal.reload.ProjectCompiler;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.Release;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import dev.molt.internal.tools.check.ProjectCheck;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Collectors;

/**
 * Implements {@code molt build}. If a script, a scene, a map or molt.json has an error, it throws, and leaves any
 * earlier build untouched.
 */
public final class GameBuild {
    private static final String GENERATED = "build/generated/" + ActorListSource.CLASS_NAME + ".java";

    private final CompiledProject compiled;
    private final Project project;
    private final GameJar jar = new GameJar();

    private final Consumer<String> warnings;
    private final Settings settings;
    private final String name;
    private boolean hasOgg;

    private GameBuild(CompiledProject compiled, Consumer<String> warnings) {
        this.warnings = warnings;
        settings = compiled.project().readSettings(reported -> {});
        String chosen = settings.name();
        name = chosen.isEmpty() ? String.valueOf(compiled.project().root().getFileName()) : chosen;
        this.compiled = compiled;
        project = compiled.project();
    }

    /** Writes a standalone jar with the game, the engine and the libraries, and returns its path. */
    public static Path game(Project project, Consumer<String> warnings) {
        return build(project, List.of(), warnings, GameBuild::writeGame);
    }

    /**
     * Writes a jar for a host to embed, and returns its path. It has the project's own classes and files, but neither
     * the engine nor the libraries.
     */
    public static Path library(Project project, List<Path> hostClassPath, Consumer<String> warnings) {
        return build(project, hostClassPath, warnings, GameBuild::writeLibrary);
    }

    /** Writes the game with a Java runtime of its own, and returns its folder. */
    public static Path app(Project project, Consumer<String> warnings) {
        GameApp app = new GameApp(Path.of(System.getProperty("java.home")));
        return build(project, List.of(), warnings, build -> {
            build.addEngineAndLibraries();
            return app.write(
                    build.jar,
                    build.name,
                    build.settings.window(),
                    project.root().resolve("build/app"));
        });
    }

    private interface Output {
        Path write(GameBuild build) throws IOException;
    }

    private static Path build(Project project, List<Path> hostClassPath, Consumer<String> warnings, Output output) {
        List<Diagnostic> findings = ProjectCheck.run(project, BuildType.RELEASE, hostClassPath);
        findings.stream().filter(found -> !found.isError()).forEach(found -> warnings.accept(found.toString()));
        CompiledProject.requireNoErrors(findings.stream());
        try (ProjectCompiler compiler =
                ProjectCompiler.openWith(hostClassPath, project, BuildType.RELEASE, warnings, warnings)) {
            ProjectCompiler.Planned planned = compiler.planFirst(warnings);
            // Look for compile errors again, as a script may have been saved since ProjectCheck ran.
            CompiledProject.requireNoErrors(planned.build().diagnostics().stream());
            GameBuild build = new GameBuild(new CompiledProject(project, compiler, planned), warnings);
            build.addProject();
            return output.write(build);
        } catch (IOException e) {
            throw new MoltException("The game cannot be built: " + e + ". Check that build/ can be written to.", e);
        }
    }

    private void addProject() throws IOException {
        addClasses();
        ProjectFiles.read(project, warnings).forEach((file, content) -> {
            jar.add(ShippedGame.FOLDER + "/" + file, content);
            hasOgg |= new String(content, 0, Math.min(4, content.length), StandardCharsets.ISO_8859_1).equals("OggS");
        });
        jar.add(ShippedGame.FOLDER + "/" + ShippedGame.NAME_FILE, name.getBytes(StandardCharsets.UTF_8));
        jar.add(ShippedEngine.GAMES + "/" + name, new byte[0]);
        Path settingsFile = project.root().resolve("molt.json");
        if (Files.exists(settingsFile)) {
            jar.add(ShippedGame.FOLDER + "/molt.json", Files.readAllBytes(settingsFile));
        }
        compiled.readResources(this::addResource);
    }

    private void addResource(String resource, byte[] content) {
        if (jar.has(resource) || resource.equalsIgnoreCase(JarFile.MANIFEST_NAME)) {
            warnings.accept(
                    "The resource " + resource
                            + " in scripts/ is left out of the game: the jar needs that name for a file of its own. Rename it.");
        } else if (Arrays.stream(resource.split("/", -1)).anyMatch(ScratchFiles::includes)) {
            warnings.accept(
                    "The resource " + resource + " in scripts/ is left out of the game: " + ScratchFiles.REASON + ".");
        } else {
            jar.add(resource, content);
        }
    }

    private Path writeLibrary() throws IOException {
        // The host's JVM decides the default charset. Warn only when building on Java 17: a jar that a later JDK builds
        // needs Java 18 or later, whose default is always UTF-8.
        if (Runtime.version().feature() == 17) {
            compiled.files().stream()
                    .sorted(Comparator.comparing(CompiledFile::path))
                    .forEach(file -> DefaultCharsetCalls.report(file, warnings));
        }
        return writeJar("-library.jar");
    }

    private Path writeGame() throws IOException {
        addEngineAndLibraries();
        return writeJar(".jar");
    }

    private Path writeJar(String ending) throws IOException {
        Path file = project.root().resolve("build").resolve(project.root().getFileName() + ending);
        jar.write(file);
        return file;
    }

    private void addEngineAndLibraries() throws IOException {
        LibraryMerge merge = new LibraryMerge(jar, warnings);
        merge.addEngine(hasOgg);
        for (Path library : compiled.libraries()) {
            merge.add(library);
        }
        WindowLibraries.addTo(jar);
        jar.reportHiddenFiles(warnings);
        Attributes manifest = jar.manifest().getMainAttributes();
        manifest.putValue("Main-Class", ActorListSource.CLASS_NAME);
        manifest.putValue("Multi-Release", "true");
        manifest.putValue("Add-Opens", DefaultCharset.PACKAGE);
        manifest.putValue("Enable-Native-Access", "ALL-UNNAMED");
        manifest.putValue("Enable-Final-Field-Mutation", "ALL-UNNAMED");
    }

    private void addClasses() throws IOException {
        Generation scripts = compiled.projectCompiler().load(compiled.planned().plan());
        Unit rival = scripts.program().owner(ActorListSource.CLASS_NAME);
        if (rival != null) {
            throw new MoltException(rival.place(ActorListSource.CLASS_NAME, "")
                    + ": 'molt build' generates a class ActorList. Rename yours, or put it in a package.");
        }
        byte[] source = ActorListSource.of(scripts.scriptNames().stream()
                        .sorted()
                        .<Class<? extends Component>>map(
                                name -> requireNonNull(scripts.script(name)).type())
                        .toList())
                .getBytes(StandardCharsets.UTF_8);
        AtomicFile.write(project, project.root().resolve(GENERATED), source);
        List<CompiledFile> generated;
        try (ClassPath classPath = new ClassPath(compiled.libraries(), problem -> {})) {
            generated = compiled.compile(
                    List.of(SourceFile.of(GENERATED, source)), ScriptCompiler.forGeneratedCode(classPath));
        }
        StaticsRewriter.rewrite(compiled.files(), generated)
                .forEach((name, bytes) -> jar.add(name + ".class", Release.forShipping(bytes)));
        String names = compiled.files().stream()
                .flatMap(file -> file.classes().keySet().stream())
                .map(name -> name.replace('/', '.'))
                .sorted()
                .collect(Collectors.joining("\n"));
        jar.add(ScriptOrigin.CLASS_LIST, names.getBytes(StandardCharsets.UTF_8));
    }
}
