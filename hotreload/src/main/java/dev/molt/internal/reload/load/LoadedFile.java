package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.Rewritten;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The version of a file that a loader runs. After a patch, its classes differ from those that a fresh loader would get. */
public final class LoadedFile {
    private static final String COMPANION_MARK = "$$Added";

    private final Unit unit;
    private final BuildType buildType;
    private final @Nullable Rewritten patched;
    private final Map<String, String> loadedNames;
    private final Map<Field, Optional<InitialValue>> initialValues = new ConcurrentHashMap<>();

    LoadedFile(Unit unit, BuildType buildType) {
        this(unit, buildType, null, Map.of());
    }

    private LoadedFile(Unit unit, BuildType buildType, @Nullable Rewritten patched, Map<String, String> loadedNames) {
        this.unit = unit;
        this.buildType = buildType;
        this.patched = patched;
        this.loadedNames = loadedNames;
    }

    /** The class in which the patch with that number puts what it adds to a class. */
    public static String companionName(String className, int serial) {
        return className + COMPANION_MARK + serial;
    }

    static boolean isCompanion(String name) {
        return name.contains(COMPANION_MARK);
    }

    public static boolean isCompanionOf(String name, String className) {
        return name.startsWith(className + COMPANION_MARK);
    }

    /** The next version. {@code names} has the loaded name of each lambda's methods, by {@code class.name} as compiled. */
    public LoadedFile patched(Unit newer, Rewritten code, Map<String, String> names) {
        return new LoadedFile(newer, buildType, code, names);
    }

    public Unit unit() {
        return unit;
    }

    /** The classes as the JVM has them, companions included, and the callback sites under their loaded ids. */
    public Rewritten code() {
        return patched != null ? patched : unit.rewritten(buildType);
    }

    /** What a method that was compiled under that name is called in the loaded class. */
    public String loadedName(String className, String methodName) {
        return loadedNames.getOrDefault(className + "." + methodName, methodName);
    }

    /** The names of the classes, without rewriting them to find out. */
    Set<String> classNames() {
        return (patched != null ? patched.classes() : unit.classes()).keySet();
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
                .generatedMethod(type, Initializer.METHOD_PREFIX + field.getName());
        return Optional.of(new InitialValue(field, initializer, method));
    }
}
