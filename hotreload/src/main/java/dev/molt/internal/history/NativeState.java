package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.DirectBuffers;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.SnapshotReader;
import dev.molt.internal.graph.access.Cell;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;

/**
 * Finds objects whose state lies in native memory, such as a Box2D body. No snapshot can copy that, and restoring the
 * references to such objects could bring back ones that have been freed. So a game that holds one cannot jump.
 */
final class NativeState {
    /** The names that libGDX, LWJGL, JavaCPP, JNA and SWIG give to the field that holds a native address. */
    private static final Set<String> ADDRESS_FIELDS = Set.of("addr", "address", "peer", "cPointer", "swigCPtr");

    private static final Set<String> OF_THE_JDK = Set.of("java.util.zip.Deflater", "java.util.zip.Inflater");

    private static final ClassValue<Boolean> BY_CLASS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                // A snapshot does not look inside a libGDX Disposable, such as a Pixmap. So judge one by the declared
                // types of its fields.
                return hasAddress(type)
                        || StateRules.isDisposable(type)
                                && ScriptLoader.of(type) == null
                                && OpenField.instanceFieldsOf(type).stream()
                                        .anyMatch(field -> hasAddress(field.type()));
            } catch (LinkageError optionalDependency) {
                return false;
            }
        }
    };

    /** An object, with the innermost field of a script through which it was reached. */
    private record Held(Object object, String field) {}

    private NativeState() {}

    static boolean isHeldBy(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /**
     * Throws if an object with native state can be reached from the world, or from a script's static field, in the
     * snapshot. Objects that only a library's static fields refer to, such as its scratch buffers, are ignored.
     */
    static void requireNoneIn(Snapshot snapshot) {
        if (snapshot.objectsOf(type -> isHeldBy(type) || ByteBuffer.class.isAssignableFrom(type)).stream()
                .noneMatch(NativeState::isNative)) {
            return;
        }
        SnapshotReader reader = new SnapshotReader(snapshot);
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Held> open = new ArrayDeque<>();
        snapshot.objects().stream()
                .filter(object -> object == Snapshot.STATICS || object instanceof LiveWorld)
                .forEach(root -> open.add(new Held(root, "")));
        while (!open.isEmpty()) {
            Held held = open.remove();
            SnapshotReader.Held content = seen.add(held.object) ? reader.of(held.object) : null;
            if (content != null && isNative(held.object)) {
                throw new MoltException((held.field.isEmpty() ? "The game" : held.field) + " holds a "
                        + held.object.getClass().getName()
                        + ", whose native state cannot go back in time. Use 'rerun' or 'restart', or a library that is"
                        + " written in Java, such as dyn4j for physics.");
            } else if (content != null) {
                addContent(held, content, open);
            }
        }
    }

    private static void addContent(Held holder, SnapshotReader.Held content, Deque<Held> open) {
        for (int i = 0; i < content.fields().size(); i++) {
            OpenField field = content.fields().get(i);
            Class<?> owner = field.field().getDeclaringClass();
            Object value = content.values().get(i);
            boolean isOfAScript = ScriptLoader.of(owner) != null;
            if (value != null && field.isReference() && (isOfAScript || holder.object != Snapshot.STATICS)) {
                String name =
                        isOfAScript && !owner.isHidden() ? owner.getSimpleName() + "." + field.name() : holder.field;
                if (field.name().equals(Cell.SPARE_FIELD)) {
                    Cell.byName(value)
                            .forEach((added, cell) -> open.add(new Held(cell, owner.getSimpleName() + "." + added)));
                } else {
                    open.add(new Held(value, name));
                }
            }
        }
        if (content.items() instanceof Object[] items) {
            Arrays.stream(items).filter(Objects::nonNull).forEach(item -> open.add(new Held(item, holder.field)));
        }
    }

    private static boolean isNative(Object object) {
        return object instanceof ByteBuffer buffer ? DirectBuffers.isForeign(buffer) : isHeldBy(object.getClass());
    }

    /**
     * Whether the class's objects have a {@code long} that is probably an address: by its name, or as the class has
     * native methods.
     */
    private static boolean hasAddress(Class<?> type) {
        if (Layout.isJdk(type) || type.isArray() || type.getName().startsWith("dev.molt.")) {
            return OF_THE_JDK.contains(type.getName())
                    || Layout.isJdk(type) && type.getSimpleName().equals("NativeMemorySegmentImpl");
        }
        return OpenField.instanceFieldsOf(type).stream()
                .filter(field -> field.type() == long.class
                        && !Layout.isJdk(field.field().getDeclaringClass()))
                .anyMatch(field -> ScriptLoader.of(type) == null && ADDRESS_FIELDS.contains(field.name())
                        || Arrays.stream(field.field().getDeclaringClass().getDeclaredMethods())
                                .anyMatch(method -> Modifier.isNative(method.getModifiers())));
    }
}
