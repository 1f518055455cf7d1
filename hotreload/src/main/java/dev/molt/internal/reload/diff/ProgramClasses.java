package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.ValueTracer;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/** Parses a program's class files on demand, and caches them for the length of one analysis. */
public final class ProgramClasses implements ValueTracer.Classes {
    private final Program program;
    private final Map<String, ClassNode> read = new HashMap<>();
    private final Map<String, List<ClassNode>> users = new HashMap<>();

    public ProgramClasses(Program program) {
        this.program = program;
    }

    @Override
    public @Nullable ClassNode named(String name) {
        Unit unit = program.owner(name);
        return unit == null
                ? null
                : read.computeIfAbsent(
                        name,
                        unused -> ClassFiles.read(
                                requireNonNull(unit.file().classes().get(name))));
    }

    @Override
    public Set<String> family(String name) {
        return program.family(name);
    }

    @Override
    public List<ClassNode> using(String member) {
        Set<String> members = Set.of(member);
        return users.computeIfAbsent(
                member,
                unused -> program.units().values().stream()
                        .filter(unit -> unit.usesAny(members))
                        .flatMap(unit -> unit.classes().keySet().stream())
                        .sorted()
                        .map(name -> requireNonNull(named(name)))
                        .toList());
    }
}
