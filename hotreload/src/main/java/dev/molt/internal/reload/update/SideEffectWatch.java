package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.SnapshotTaker;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.carry.Exchange;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.ReachedCode;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a snapshot of the static fields that some code uses, so that the code's side effects can be detected and undone
 * after it has run. It covers the scripts' statics, and those of the library classes that the code names.
 */
final class SideEffectWatch {
    /** The fields in which the JDK's maps cache their views. A mere read may set them, so they are no side effect. */
    private static final Set<String> VIEWS = Set.of("keySet", "values", "entrySet", "navigableKeySet", "descendingMap");

    private static final Snapshot.Rules RULES = new Snapshot.Rules() {
        @Override
        public @Nullable List<OpenField> fieldsOf(Class<?> type) {
            try {
                return !Likeness.hasParts(type)
                        ? null
                        : Likeness.fieldsOf(type)
                                .filter(field -> !(Layout.isJdk(field.field().getDeclaringClass())
                                        && VIEWS.contains(field.name())))
                                .toList();
            } catch (LinkageError optionalDependency) {
                return null;
            }
        }

        @Override
        public boolean skips(Object object) {
            return false;
        }
    };

    private final List<OpenField> statics;
    private final Snapshot before;
    private final Set<Object> existing = Collections.newSetFromMap(new IdentityHashMap<>());

    /**
     * Takes the snapshot, without the fields in {@code outputs}, which the code is meant to change. Throws {@link
     * Snapshot.TooLarge} if it would exceed {@code mostBytes}.
     */
    SideEffectWatch(ReachedCode code, Collection<Field> outputs, Generation generation, long mostBytes) {
        statics = Stream.concat(
                        staticsOf(code, generation)
                                .filter(field -> !outputs.contains(field))
                                .map(OpenField::of),
                        code.librariesUsed().stream().flatMap(name -> staticsOfLibrary(name, generation)))
                .toList();
        before = new SnapshotTaker(RULES).take(List.of(), statics, mostBytes);
        existing.addAll(before.objects());
    }

    /**
     * Returns the static fields of initialized classes that the code reads or writes. They are sorted, so that the
     * effects of two runs can be compared.
     */
    static Stream<Field> staticsOf(ReachedCode code, Generation generation) {
        return Stream.concat(code.staticsRead().stream(), code.staticsWritten().stream())
                .sorted(Comparator.comparing(use -> use.owner() + use.member()))
                .flatMap(use -> Stream.ofNullable(
                        fieldOf(generation.load(use.owner()), requireNonNull(MethodSummary.fieldOf(use.member())))))
                .filter(field -> ScriptLoader.isInitialized(field.getDeclaringClass()))
                .distinct();
    }

    /** Whether the object was there before the code ran. */
    boolean existed(Object object) {
        return existing.contains(object);
    }

    /**
     * Returns the changes to the watched static data since the snapshot was taken. Two runs with the same side effects
     * give lists that {@link Likeness} considers alike.
     */
    List<@Nullable Object> effects() {
        return before.changes();
    }

    void undo() {
        before.restore();
    }

    /**
     * In the watched static fields, replaces each duplicate that an initializer made when it ran again with the
     * original live object. {@code live} maps each duplicate to its original.
     */
    void replaceInStatics(Map<Object, Object> live) {
        new Exchange(live::get).applyTo(Statics.HOLDER, new FieldsAdapter(statics));
    }

    /**
     * Returns a library class's static collections and counters, which is where a registry keeps its entries. Its other
     * statics are not watched, as they may belong to a running system that an undo would damage.
     */
    private static Stream<OpenField> staticsOfLibrary(String className, Generation generation) {
        try {
            Class<?> type = generation.platform().libraries().loadOtherThanScript(className.replace('/', '.'));
            return OpenField.staticsOf(type).stream()
                    .filter(field -> LoadedClasses.isInitialized(type)
                            && (field.type().isPrimitive()
                                    || Stream.of(Collection.class, Map.class, Number.class)
                                            .anyMatch(kind -> kind.isAssignableFrom(field.type()))));
        } catch (ClassNotFoundException | LinkageError optionalDependency) {
            return Stream.empty();
        }
    }

    /**
     * Finds a static field in the class or its supertypes. Bytecode names an inherited field by the subclass through
     * which it is accessed.
     */
    private static @Nullable Field fieldOf(@Nullable Class<?> type, String name) {
        Field own = type == null || ScriptLoader.of(type) == null
                ? null
                : Layout.of(type).declaredField(name);
        return own != null || type == null
                ? own
                : Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                        .map(above -> fieldOf(above, name))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }
}
