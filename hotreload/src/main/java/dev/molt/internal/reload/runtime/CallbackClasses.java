package dev.molt.internal.reload.runtime;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.access.AdoptedClasses;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Generates one project's {@link Forwarder} classes, and the stand-ins for anonymous classes that an edit has removed.
 * A generated class that implements a script's type is defined in that type's loader, and is unloaded with it. The
 * others are defined in a separate loader, so that they keep no script's loader in memory.
 */
public final class CallbackClasses {
    private final Home home;
    private final AtomicInteger serial = new AtomicInteger();
    private final WeakList<Forwarder> adapters = new WeakList<>();
    private final Map<List<Class<?>>, Forwarder> lasting = new ConcurrentHashMap<>();

    public CallbackClasses(ClassLoader libraries) {
        home = new Home(libraries);
    }

    /** The forwarders whose target is a script's own object, not a lambda. */
    public List<Forwarder> adapters() {
        return adapters.snapshot();
    }

    /**
     * Defines a stand-in subclass of the type. Its abstract methods, and those with the given names, do nothing, or
     * throw if they must return a value.
     */
    public Class<?> removedCallbackClass(Class<?> type, Set<String> methodNames, String origin) {
        return define(List.of(type), name -> CallbackClassWriter.removedCallbackClass(name, type, methodNames, origin));
    }

    /** Returns a forwarder that implements the interfaces and has no target. It is a prototype, which callers copy. */
    public Forwarder forwarder(List<Class<?>> interfaces) {
        Function<List<Class<?>>, Forwarder> make = types ->
                (Forwarder) Reflect.construct(define(types, name -> CallbackClassWriter.forwarder(name, types)));
        return scriptTypeAmong(interfaces) == null ? lasting.computeIfAbsent(interfaces, make) : make.apply(interfaces);
    }

    @Nullable
    Object adapt(Class<?> type, @Nullable Object callback) {
        if (callback == null || !(AdoptedClasses.loaderOf(callback.getClass()) instanceof ScriptHost)) {
            return callback;
        }
        Forwarder adapter = forwarder(List.of(type)).copy();
        adapter.target = callback;
        adapters.add(adapter);
        return adapter;
    }

    /**
     * Wraps the receiver of a call such as {@code a.andThen(b)} in a forwarder, if it runs the JDK's version of the
     * method. A script's own override needs none, as a swap can update the references that it stores.
     */
    @Nullable
    Object adaptReceiver(Method method, @Nullable Object callback) throws NoSuchMethodException {
        boolean inherited = callback != null
                && AdoptedClasses.loaderOf(callback.getClass()) instanceof ScriptHost
                && Layout.isJdk(callback.getClass()
                        .getMethod(method.getName(), method.getParameterTypes())
                        .getDeclaringClass());
        return inherited ? adapt(method.getDeclaringClass(), callback) : callback;
    }

    private Class<?> define(List<Class<?>> supertypes, Function<String, byte[]> writer) {
        Class<?> scriptType = scriptTypeAmong(supertypes);
        Class<?> first = supertypes.get(0);
        if (scriptType == null && !Modifier.isPublic(first.getModifiers())) {
            // A non-public type can only be implemented from its own package, so define the class there. This case
            // arises only in a plain program, for a type in a file that Molt has not compiled.
            return AdoptedClasses.define(
                    writer.apply(
                            first.getName().replace('.', '/') + AdoptedClasses.STAND_IN + serial.incrementAndGet()),
                    first.getProtectionDomain());
        }
        String name = (scriptType == null
                        ? "molt/" + supertypes.get(0).getSimpleName()
                        : scriptType.getName().replace('.', '/'))
                + AdoptedClasses.STAND_IN
                + serial.incrementAndGet();
        return scriptType == null
                ? home.define(writer.apply(name))
                : ScriptHost.of(scriptType).define(writer.apply(name));
    }

    private static @Nullable Class<?> scriptTypeAmong(List<Class<?>> types) {
        return types.stream()
                .filter(type -> AdoptedClasses.loaderOf(type) instanceof ScriptHost)
                .findFirst()
                .orElse(null);
    }

    private static final class Home extends ClassLoader {
        Home(ClassLoader parent) {
            super("callbacks", parent);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }
}
