package dev.molt.hotreload;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/** A library on a host's class path that finds classes by name, as libGDX's Json does. */
public final class HostLibrary {
    private HostLibrary() {}

    public static Class<?> find(String name) throws ClassNotFoundException {
        return Class.forName(name);
    }

    public static Object copy(Object original) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
