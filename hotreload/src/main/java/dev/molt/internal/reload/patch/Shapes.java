package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.ForeignClass;
import dev.molt.internal.reload.shape.Hierarchy;
import dev.molt.internal.reload.shape.Spares;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * Two views of a program's classes: as their sources declare them, and as the JVM has loaded them. After a patch adds a
 * method, for example, {@link #source} has it and {@link #loaded} does not.
 */
final class Shapes {
    final Hierarchy<String> source = new ByName(this::sourceMembers);
    final Hierarchy<String> loaded = new ByName(this::loadedMembers);

    private final Generation running;
    private final Program program;
    private final Set<String> arriving;
    private final Map<String, ClassTable> drafts = new HashMap<>();
    private final Map<String, Map<String, Integer>> draftedMembers = new HashMap<>();
    private final Map<String, Map<String, Integer>> untouchedMembers = new HashMap<>();
    private final Map<String, Optional<Class<?>>> foreignClasses = new HashMap<>();

    /**
     * {@code arriving} holds the paths of the files that get new loaders. Their classes will be loaded afresh, so the
     * patches that they have had in {@code running} are ignored.
     */
    Shapes(Generation running, Program program, Set<String> arriving) {
        this.running = running;
        this.program = program;
        this.arriving = arriving;
    }

    Program program() {
        return program;
    }

    boolean hasAssertions(String className) {
        return running.platform().hasAssertions(className);
    }

    boolean isScript(String className) {
        return program.owner(className) != null;
    }

    String pathOf(String className) {
        return requireNonNull(program.owner(className)).path();
    }

    /**
     * Registers the {@link ClassTable} that the patch being built gives a class, so that later look-ups use it.
     * {@code type} is the class's new version after rewriting, which includes the methods that Molt has generated.
     */
    void draft(ClassTable table, ClassNode type) {
        drafts.put(type.name, table);
        draftedMembers.put(type.name, ClassFiles.members(type));
    }

    /** The class's member table, or null if the class is not patched. */
    @Nullable
    ClassTable tableOf(String className) {
        ClassTable draft = drafts.get(className);
        Unit unit = draft != null ? null : program.owner(className);
        ScriptLoader loader = unit == null || arriving.contains(unit.path()) ? null : running.loaderOfFile(unit.path());
        return unit == null || loader == null
                ? draft
                : loader.file(unit.path()).tables().get(className);
    }

    /**
     * Returns the overrides that only call {@code super}, which Molt adds to this script class at its first load so
     * that patches can put code in them. See {@link Spares#passThroughs}.
     */
    Map<String, Integer> passThroughsOf(String className) {
        ClassLinks type = requireNonNull(program.classNamed(className));
        return Spares.passThroughs(type.access(), isScript(type.superName()) ? null : foreign(type.superName()));
    }

    /** Whether the type is, extends or implements that class of the JDK or the engine. */
    boolean isA(String className, Class<?> foreign) {
        return source.supertypes(className).contains(Type.getInternalName(foreign));
    }

    boolean isInterface(String className) {
        ClassLinks type = program.classNamed(className);
        Class<?> foreign = type == null ? foreign(className) : null;
        return type != null ? (type.access() & Opcodes.ACC_INTERFACE) != 0 : foreign != null && foreign.isInterface();
    }

    private Map<String, Integer> sourceMembers(String className) {
        Map<String, Integer> drafted = draftedMembers.get(className);
        ClassLinks type = program.classNamed(className);
        if (type != null) {
            return drafted != null ? drafted : type.members();
        }
        Class<?> foreign = foreign(className);
        return foreign == null ? Map.of() : ForeignClass.of(foreign).members();
    }

    private Map<String, Integer> loadedMembers(String className) {
        ClassTable table = tableOf(className);
        if (table != null || !isScript(className)) {
            return table != null ? table.loaded() : sourceMembers(className);
        }
        return untouchedMembers.computeIfAbsent(className, name -> {
            Map<String, Integer> members = new HashMap<>(passThroughsOf(name));
            members.putAll(sourceMembers(name));
            return members;
        });
    }

    private @Nullable Class<?> foreign(String className) {
        return foreignClasses
                .computeIfAbsent(className, name -> {
                    try {
                        return Optional.of(running.platform().libraries().loadOtherThanScript(name.replace('/', '.')));
                    } catch (ClassNotFoundException | LinkageError optionalDependency) {
                        return Optional.empty();
                    }
                })
                .orElse(null);
    }

    private final class ByName implements Hierarchy<String> {
        private final Function<String, Map<String, Integer>> members;

        ByName(Function<String, Map<String, Integer>> members) {
            this.members = members;
        }

        @Override
        public @Nullable String superclass(String className) {
            ClassLinks type = program.classNamed(className);
            Class<?> foreign = type == null ? foreign(className) : null;
            if (foreign == null) {
                return type == null ? null : type.superName();
            }
            Class<?> above = foreign.isInterface() ? Object.class : foreign.getSuperclass();
            return above == null ? null : Type.getInternalName(above);
        }

        @Override
        public List<String> interfaces(String className) {
            ClassLinks type = program.classNamed(className);
            Class<?> foreign = type == null ? foreign(className) : null;
            if (foreign == null) {
                return type == null ? List.of() : type.interfaces();
            }
            return Arrays.stream(foreign.getInterfaces())
                    .map(Type::getInternalName)
                    .toList();
        }

        @Override
        public @Nullable Integer access(String className, String member) {
            return members.apply(className).get(member);
        }
    }
}
