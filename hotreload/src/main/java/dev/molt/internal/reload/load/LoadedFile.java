package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.Rewritten;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.FieldHome;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The version of a source file that a loader is running, with its bytecode. After a patch, that bytecode is adapted to
 * the classes that were already loaded, so it differs from what a fresh load of the same source would give.
 */
public final class LoadedFile {

    private final Unit unit;
    private final BuildType buildType;
    private final @Nullable Rewritten patched;
    private final Map<String, String> loadedNames;
    private final Map<String, ClassTable> tables;
    private final Map<List<Object>, Optional<Field>> fieldsByHome = new ConcurrentHashMap<>();
    private final Map<Field, Optional<InitialValue>> initialValues = new ConcurrentHashMap<>();

    LoadedFile(Unit unit, BuildType buildType) {
        this(unit, buildType, null, Map.of(), Map.of());
    }

    /**
     * Creates a patched version. {@code loadedNames} maps each lambda method's {@code class.name}, as compiled, to its
     * name in the loaded class.
     */
    public LoadedFile(
            Unit unit,
            BuildType buildType,
            @Nullable Rewritten patched,
            Map<String, String> loadedNames,
            Map<String, ClassTable> tables) {
        this.tables = tables;
        this.unit = unit;
        this.buildType = buildType;
        this.patched = patched;
        this.loadedNames = loadedNames;
    }

    /** Where the members of its classes live, by class name. Empty until the file is first patched. */
    public Map<String, ClassTable> tables() {
        return tables;
    }

    /** The fields that the source gives one of its classes, by name. */
    public Map<String, SourceField> fields(String className) {
        return unit.fields(className, buildType);
    }

    public Unit unit() {
        return unit;
    }

    /**
     * Returns the file's bytecode as the JVM has it, companions included. Its lambda sites have the ids that they were
     * loaded with, which after a patch may differ from those that the compiler gave them.
     */
    public Rewritten code() {
        return patched != null ? patched : unit.rewritten(buildType);
    }

    /** What a method that was compiled under that name is called in the loaded class. */
    public String loadedName(String className, String methodName) {
        return loadedNames.getOrDefault(className + "." + methodName, methodName);
    }

    /** The names of the file's classes. Unlike {@link #code}, this does not make the file be rewritten. */
    public Set<String> classNames() {
        return (patched != null ? patched.classes() : unit.classes()).keySet();
    }

    /** The field of the current source whose values are stored in {@code home}, or null if it has been removed. */
    @Nullable
    Field fieldAt(Class<?> type, FieldHome home) {
        ClassTable table = tables.get(ScriptLoader.internalName(type));
        return fieldsByHome
                .computeIfAbsent(
                        List.of(type, home),
                        unused -> Arrays.stream(type.getDeclaredFields())
                                .filter(field -> table != null
                                        && home.equals(table.fields()
                                                .get(field.getName()
                                                        + field.getType().descriptorString())))
                                .findFirst())
                .orElse(null);
    }

    @Nullable
    InitialValue initialValue(Field field) {
        return initialValues.computeIfAbsent(field, this::findInitialValue).orElse(null);
    }

    private Optional<InitialValue> findInitialValue(Field field) {
        Initializer initializer = code().initializers().get(Rewritten.key(field));
        if (initializer == null || initializer.kind() == Initializer.Kind.ENTANGLED) {
            return Optional.empty();
        }
        Class<?> type = field.getDeclaringClass();
        Method method = requireNonNull(ScriptLoader.of(type))
                .generatedMethod(
                        type, Initializer.METHOD_PREFIX + field.getName(), Modifier.isStatic(field.getModifiers()));
        return Optional.of(new InitialValue(field, initializer, method));
    }
}
