package dev.molt.internal.reload.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The methods that Molt's rewriting makes scripts and libraries call, so that their reflection works across script
 * loaders and finds the current classes after a swap.
 */
public final class ReflectionRuntime {
    private ReflectionRuntime() {}

    public static Class<?> forName(String name, MethodHandles.Lookup caller) throws ClassNotFoundException {
        return forName(name, true, caller.lookupClass().getClassLoader());
    }

    /**
     * Replaces {@code Class.forName}. For a script's class it asks the script's own loader, because the JVM would cache
     * the answer in a loader that outlives the next swap.
     */
    public static Class<?> forName(String name, boolean initialize, @Nullable ClassLoader loader)
            throws ClassNotFoundException {
        ClassLoader own =
                loader instanceof ScriptFinder finder ? finder.loaderOfScript(ScriptFinder.elementOf(name)) : null;
        return Class.forName(name, initialize, own != null ? own : loader);
    }

    /**
     * Called at the end of each static initializer of a library. The caller passes a {@code Lookup} to identify its
     * class, because class files from before Java 5 cannot hold a class literal.
     */
    public static void initializerEnds(MethodHandles.Lookup caller) {
        if (caller.lookupClass().getClassLoader() instanceof LibraryHost host) {
            host.initialized(caller.lookupClass());
        }
    }

    /**
     * Calls {@code setAccessible} on a member that is in the caller's package but in another script loader. The caller
     * could use such a member if all scripts had one loader, as they do in a built game.
     */
    public static void openWithinPackage(@Nullable AccessibleObject object, Class<?> caller) {
        if (object instanceof Member member && needsOpening(member, caller)) {
            object.setAccessible(true);
        }
    }

    /** Replaces {@code Class.newInstance}, which gives no chance to make the constructor accessible first. */
    public static Object newInstance(Class<?> type, MethodHandles.Lookup caller) throws Throwable {
        Constructor<?> constructor;
        try {
            constructor = type.getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            throw new InstantiationException(type.getName()).initCause(e);
        }
        openWithinPackage(constructor, caller.lookupClass());
        MethodHandle make = caller.unreflectConstructor(constructor);
        return make.invoke();
    }

    private static boolean needsOpening(Member member, Class<?> caller) {
        Class<?> declarer = member.getDeclaringClass();
        return declarer.getClassLoader() != caller.getClassLoader()
                && declarer.getClassLoader() instanceof ScriptHost
                && !Modifier.isPrivate(member.getModifiers())
                && !Modifier.isPublic(member.getModifiers() & declarer.getModifiers())
                && declarer.getPackageName().equals(caller.getPackageName());
    }
}
