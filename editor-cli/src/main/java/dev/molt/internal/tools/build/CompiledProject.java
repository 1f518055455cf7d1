package dev.molt.internal.tools.build;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.ProjectCompiler;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.compile.TypeIndex;
import dev.molt.internal.reload.load.ScriptResources;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOBiConsumer;

/** A project's scripts, all compiled. */
record CompiledProject(Project project, ProjectCompiler projectCompiler, ProjectCompiler.Planned planned)
        implements AutoCloseable {
    /** Compiles the project's scripts. If that fails, it throws a {@code MoltException} that lists the errors. */
    static CompiledProject of(Project project, BuildType type, Consumer<String> warnings) {
        project.requireContent();
        ProjectCompiler projectCompiler = ProjectCompiler.open(project, type, warnings);
        try {
            ProjectCompiler.Planned planned = projectCompiler.planFirst(warnings);
            projectCompiler.store(planned);
            requireNoErrors(planned.build().diagnostics().stream());
            return new CompiledProject(project, projectCompiler, planned);
        } catch (RuntimeException refusal) {
            projectCompiler.close();
            throw refusal;
        }
    }

    Collection<CompiledFile> files() {
        return planned.build().fresh().values();
    }

    /**
     * Passes the name and content of each resource file in the source folders to {@code taker}. A file that
     * {@code getResource} finds under several names is passed once for each.
     */
    void readResources(IOBiConsumer<String, byte[]> taker) throws IOException {
        for (Map.Entry<String, Path> resource :
                new ScriptResources(project, files()).all().entrySet()) {
            byte[] content;
            try {
                content = Files.readAllBytes(resource.getValue());
            } catch (IOException e) {
                throw project.unreadable(resource.getValue(), e);
            }
            taker.accept(resource.getKey(), content);
        }
    }

    List<Path> libraries() {
        return projectCompiler.libraries();
    }

    /**
     * Compiles more sources against the scripts. If that fails, it throws a {@code MoltException} that lists the
     * errors.
     */
    List<CompiledFile> compile(Collection<SourceFile> sources, ScriptCompiler compiler) {
        List<CompiledFile> compiled = compiler.compile(
                sources.stream().sorted(Comparator.comparing(SourceFile::path)).toList(),
                TypeIndex.EMPTY.with(files()));
        requireNoErrors(compiled.stream().flatMap(file -> file.diagnostics().stream()));
        return compiled;
    }

    @Override
    public void close() {
        projectCompiler.close();
    }

    static void requireNoErrors(Stream<Diagnostic> findings) {
        List<String> errors =
                findings.filter(Diagnostic::isError).map(Diagnostic::toString).toList();
        if (!errors.isEmpty()) {
            throw new MoltException(String.join("\nerror: ", errors));
        }
    }
}
