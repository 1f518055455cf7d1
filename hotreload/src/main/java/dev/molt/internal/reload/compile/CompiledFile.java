package dev.molt.internal.reload.compile;

import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * The result of compiling one source file. If it has an error, it has no classes. Class names are internal ones, with
 * slashes.
 *
 * @param types its top-level types
 * @param scripts its concrete components
 * @param names every simple name that the compiler looked up, found or not
 * @param lines the line of each class and, as {@code class.field}, of each field
 * @param api a hash of what other files can depend on
 * @param seenApis a hash of the other files' APIs that it was compiled against
 */
public record CompiledFile(
        String path,
        String sourceHash,
        Map<String, byte[]> classes,
        List<String> types,
        List<String> scripts,
        Set<String> names,
        Map<String, Integer> lines,
        List<Diagnostic> diagnostics,
        String api,
        String seenApis) {

    static CompiledFile failed(SourceFile source, List<Diagnostic> diagnostics) {
        return new CompiledFile(
                source.path(), source.hash(), Map.of(), List.of(), List.of(), Set.of(), Map.of(), diagnostics, "", "");
    }

    /** An empty placeholder for a deleted file. A patch installs it, so that the file's users need not be swapped. */
    public static CompiledFile deleted(String path) {
        return new CompiledFile(path, "", Map.of(), List.of(), List.of(), Set.of(), Map.of(), List.of(), "", "");
    }

    public boolean isDeleted() {
        return sourceHash.isEmpty();
    }

    public boolean hasErrors() {
        return diagnostics.stream().anyMatch(Diagnostic::isError);
    }

    public CompiledFile with(Diagnostic another) {
        List<Diagnostic> all =
                Stream.concat(diagnostics.stream(), Stream.of(another)).toList();
        return new CompiledFile(
                path,
                sourceHash,
                another.isError() ? Map.of() : classes,
                types,
                scripts,
                names,
                lines,
                all,
                api,
                seenApis);
    }

    public CompiledFile withClasses(Map<String, byte[]> others) {
        return new CompiledFile(path, sourceHash, others, types, scripts, names, lines, diagnostics, api, seenApis);
    }

    /** Returns a copy in which local classes are renamed, from the map's keys to its values. */
    public CompiledFile renaming(Map<String, String> newNames) {
        Map<String, byte[]> renamed = new LinkedHashMap<>();
        classes.forEach((name, bytes) -> {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(bytes).accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, newNames)), 0);
            renamed.put(newNames.getOrDefault(name, name), writer.toByteArray());
        });
        Map<String, Integer> moved = new HashMap<>();
        lines.forEach((key, line) -> {
            String owner = key.replaceFirst("\\..*", "");
            moved.put(newNames.getOrDefault(owner, owner) + key.substring(owner.length()), line);
        });
        return new CompiledFile(path, sourceHash, renamed, types, scripts, names, moved, diagnostics, api, seenApis);
    }

    public CompiledFile having(String seen) {
        return new CompiledFile(path, sourceHash, classes, types, scripts, names, lines, diagnostics, api, seen);
    }

    /** Whether compiling this file may have involved that top-level type. It errs towards yes. */
    public boolean mentions(String type) {
        return names.contains(InternalNames.withoutPackage(type)) && names.containsAll(List.of(type.split("/")));
    }

    public boolean sameCodeAs(CompiledFile other) {
        return sourceHash.equals(other.sourceHash)
                && classes.size() == other.classes.size()
                && classes.entrySet().stream()
                        .allMatch(entry -> Arrays.equals(entry.getValue(), other.classes.get(entry.getKey())));
    }
}
