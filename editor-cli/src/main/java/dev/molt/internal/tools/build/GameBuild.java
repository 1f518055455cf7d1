package dev.molt.internal.tools.build;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.core.shipped.ShippedGame;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.Release;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import dev.molt.internal.reload.watch.TreeScan;
import dev.molt.internal.tools.check.ProjectCheck;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code molt build}: the game by itself, in one jar. */
public final class GameBuild {
    private static final String GENERATED = "build/generated/" + ActorListSource.CLASS_NAME + ".java";

    private final CompiledProject compiled;
    private final Project project;
    private final GameJar jar = new GameJar();

    private GameBuild(CompiledProject compiled) {
        this.compiled = compiled;
        project = compiled.project();
    }

    /** Returns the jar. A project with an error in a script, a scene or molt.json is refused, and an earlier jar stays. */
    public static Path run(Project project, Consumer<String> warnings) {
        try (CompiledProject compiled = CompiledProject.of(project, BuildType.RELEASE, warnings)) {
            List<Diagnostic> findings = ProjectCheck.run(project, BuildType.RELEASE);
            findings.stream().filter(found -> !found.isError()).forEach(found -> warnings.accept(found.toString()));
            CompiledProject.requireNoErrors(findings.stream());
            return new GameBuild(compiled).write();
        } catch (IOException e) {
            throw new MoltException("The game cannot be built: " + e + ". Check that build/ can be written to.", e);
        }
    }

    private Path write() throws IOException {
        addClasses();
        for (Path file :
                TreeScan.of(List.of(project.scenes(), project.assets())).files().keySet()) {
            jar.add(ShippedGame.FOLDER + "/" + project.nameOf(file), Files.readAllBytes(file));
        }
        String name = project.readSettings(reported -> {}).name();
        jar.add(
                ShippedGame.FOLDER + "/" + ShippedGame.NAME_FILE,
                (name.isEmpty() ? String.valueOf(project.root().getFileName()) : name)
                        .getBytes(StandardCharsets.UTF_8));
        Path settings = project.root().resolve("molt.json");
        if (Files.exists(settings)) {
            jar.add(ShippedGame.FOLDER + "/molt.json", Files.readAllBytes(settings));
        }
        for (Path library : Stream.concat(ClassPath.engineLocations().stream(), compiled.libraries().stream())
                .toList()) {
            jar.addLibrary(library);
        }
        Path file = project.root().resolve("build").resolve(project.root().getFileName() + ".jar");
        jar.write(file, ActorListSource.CLASS_NAME);
        return file;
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
        List<CompiledFile> files = new ArrayList<>(compiled.files());
        try (ClassPath classPath = new ClassPath(compiled.libraries(), problem -> {})) {
            files.addAll(compiled.compile(
                    List.of(SourceFile.of(GENERATED, source)), ScriptCompiler.forGeneratedCode(classPath)));
        }
        files.forEach(file ->
                file.classes().forEach((name, bytes) -> jar.add(name + ".class", Release.withoutLocals(bytes))));
        String names = compiled.files().stream()
                .flatMap(file -> file.classes().keySet().stream())
                .map(name -> name.replace('/', '.'))
                .sorted()
                .collect(Collectors.joining("\n"));
        jar.add(ScriptOrigin.CLASS_LIST, names.getBytes(StandardCharsets.UTF_8));
    }
}
