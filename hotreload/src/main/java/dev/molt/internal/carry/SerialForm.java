package dev.molt.internal.carry;

import dev.molt.internal.load.ScriptLoader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A look one level into a JDK wrapper, such as an unmodifiable view or {@code Arrays.asList}. Its fields are closed
 * to reflection, but serialization shows them: each is swapped for a token on the way out, and back on the way in.
 */
record SerialForm(byte[] bytes, List<Object> parts, List<Class<?>> classes) {
    private record Token(int index) implements Serializable {}

    /** Null for an object that has no serial form. */
    static @Nullable SerialForm of(Object wrapper) {
        if (!(wrapper instanceof Serializable)) {
            return null;
        }
        List<Object> parts = new ArrayList<>();
        List<Class<?>> classes = new ArrayList<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Shallow(bytes, parts, classes)) {
            out.writeObject(wrapper);
        } catch (IOException notSerializable) {
            return null;
        }
        parts.replaceAll(SerialForm::withoutProxy);
        // A checked wrapper holds its item class, which serialization never offers for replacement.
        classes.stream().filter(type -> ScriptLoader.of(type) != null).forEach(parts::add);
        return new SerialForm(bytes.toByteArray(), parts, classes);
    }

    /** Immutable collections and enum sets show up as their serial proxies, which read back as copies of them. */
    private static Object withoutProxy(Object part) {
        SerialForm proxy = part.getClass().getName().matches("java\\.util\\.(CollSer|EnumSet\\$SerializationProxy)")
                ? of(part)
                : null;
        return proxy == null ? part : proxy.rebuild(new ArrayList<>(proxy.parts), type -> type);
    }

    /** The same kind of wrapper around other parts. */
    Object rebuild(List<@Nullable Object> values, Function<Class<?>, @Nullable Class<?>> successors) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected ObjectStreamClass readClassDescriptor() throws IOException {
                return ObjectStreamClass.lookupAny(
                        Objects.requireNonNullElse(successors.apply(classes.get(readInt())), Object.class));
            }

            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) {
                return description.forClass();
            }

            @Override
            protected @Nullable Object resolveObject(Object object) {
                return object instanceof Token token ? values.get(token.index) : object;
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("A JDK wrapper cannot be rebuilt", e);
        }
    }

    private static final class Shallow extends ObjectOutputStream {
        private final List<Object> parts;
        private final List<Class<?>> classes;
        private boolean insideWrapper;

        Shallow(OutputStream out, List<Object> parts, List<Class<?>> classes) throws IOException {
            super(out);
            this.parts = parts;
            this.classes = classes;
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            if (!insideWrapper) {
                insideWrapper = true;
                return object;
            }
            parts.add(object);
            return new Token(parts.size() - 1);
        }

        @Override
        protected void writeClassDescriptor(ObjectStreamClass description) throws IOException {
            writeInt(classes.size());
            classes.add(description.forClass());
        }
    }
}
