package dev.molt.internal.build;

import dev.molt.internal.compile.BuildType;
import dev.molt.internal.compile.CompiledFile;
import dev.molt.internal.compile.ScriptCompiler;
import dev.molt.internal.compile.TypeIndex;
import dev.molt.internal.project.Project;
import dev.molt.internal.reload.Workbench;
import dev.molt.internal.report.MoltException;
import dev.molt.internal.source.Diagnostic;
import dev.molt.internal.source.SourceFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A project's scripts, all compiled. */
record CompiledProject(Project project, Workbench workbench, Workbench.Planned planned) implements AutoCloseable {
    /** Refuses with the compiler's errors. */
    static CompiledProject of(Project project, BuildType type, Consumer<String> warnings) {
        project.requireContent();
        Workbench workbench = new Workbench(project, type, warnings);
        try {
            Workbench.Planned planned = workbench.planFirst();
            workbench.store(planned);
            requireNoErrors(planned.build().diagnostics().stream());
            return new CompiledProject(project, workbench, planned);
        } catch (RuntimeException refusal) {
            workbench.close();
            throw refusal;
        }
    }

    Collection<CompiledFile> files() {
        return planned.build().fresh().values();
    }

    List<Path> libraries() {
        return workbench.libraries();
    }

    /** Compiles more sources against the scripts, or refuses with their errors. */
    List<CompiledFile> compile(Collection<SourceFile> sources, ScriptCompiler compiler) {
        List<CompiledFile> compiled = compiler.compile(
                sources.stream().sorted(Comparator.comparing(SourceFile::path)).toList(),
                TypeIndex.EMPTY.with(files()));
        requireNoErrors(compiled.stream().flatMap(file -> file.diagnostics().stream()));
        return compiled;
    }

    @Override
    public void close() {
        workbench.close();
    }

    static void requireNoErrors(Stream<Diagnostic> findings) {
        List<String> errors =
                findings.filter(Diagnostic::isError).map(Diagnostic::toString).toList();
        if (!errors.isEmpty()) {
            throw new MoltException(String.join("\nerror: ", errors));
        }
    }
}
