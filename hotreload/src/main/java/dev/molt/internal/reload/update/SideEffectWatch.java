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

/** Watches the statics that some code uses, of scripts and of the library classes that it names, so that its side effects on them can be seen and taken back. */
final class SideEffectWatch {
    /** A collection makes these views when it is first read, which changes nothing that a script can see. */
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

    /** The code may change the fields in {@code outputs}. It throws {@link Snapshot.TooLarge} if the others lead to more than that many bytes. */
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

    /** The static fields that the code reads or writes, of the classes that are in use. Their order is the same for equal code. */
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

    /** What the code has changed. Two runs with the same effects give lists that are {@link Likeness alike}. */
    List<@Nullable Object> effects() {
        return before.changes();
    }

    void undo() {
        before.restore();
    }

    /** Has those statics that hold a twin hold the live object. */
    void replaceInStatics(Map<Object, Object> live) {
        new Exchange(live::get).applyTo(Statics.HOLDER, new FieldsAdapter(statics));
    }

    /** The collections and counters, in which a registry keeps what it is given. Other objects may belong to a running system. */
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

    /** Code names an inherited static by the class through which it is reached. */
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
