package dev.molt.internal.reload.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Proxy;

/** Stands in for a library's plain {@link ObjectInputStream}, and reads objects of the current script classes. */
public final class ScriptObjectInput extends ObjectInputStream {
    private final ClassLoader libraries;

    public ScriptObjectInput(InputStream in) throws IOException {
        super(in);
        libraries = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .getCallerClass()
                .getClassLoader();
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass described) throws IOException, ClassNotFoundException {
        try {
            return ReflectionRuntime.forName(described.getName(), false, libraries);
        } catch (ClassNotFoundException mayBePrimitive) {
            return super.resolveClass(described);
        }
    }

    // Looks up a serialized proxy's interfaces among the libraries and scripts. The inherited method would ask the
    // loader of ScriptObjectInput itself, which cannot see them.
    @Override
    @SuppressWarnings("deprecation")
    protected Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
        Class<?>[] interfaces = new Class<?>[names.length];
        ClassLoader loader = libraries;
        for (int i = 0; i < names.length; i++) {
            interfaces[i] = ReflectionRuntime.forName(names[i], false, libraries);
            loader = interfaces[i].getClassLoader() instanceof ScriptHost ? interfaces[i].getClassLoader() : loader;
        }
        return Proxy.getProxyClass(loader, interfaces);
    }
}
