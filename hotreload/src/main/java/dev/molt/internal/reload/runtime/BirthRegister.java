package dev.molt.internal.reload.runtime;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps weak references to the objects of one class hierarchy in a plain program, as their constructors report them, up
 * to a limit. Such a program may hold an object only in a local variable of {@code main}, where no search from the
 * static fields would find it. Safe on any thread.
 */
public final class BirthRegister {
    /**
     * A register holds at most this many objects. After that, the constructors' call of it does nothing, so creating
     * objects in a hot loop has no overhead, and the JIT's escape analysis works again.
     */
    private static final int MOST_OBJECTS = 10_000;

    private static final Map<Class<?>, BirthRegister> BY_CLASS = new ConcurrentHashMap<>();

    private final MutableCallSite site;
    private final List<WeakReference<Object>> objects = new ArrayList<>();

    private BirthRegister() {
        try {
            site = new MutableCallSite(
                    MethodHandles.lookup().bind(this, "note", MethodType.methodType(void.class, Object.class)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * The bootstrap method for the call by which a constructor registers its new object. Molt inserts that call after
     * {@code super(...)} in the topmost of the program's own classes in each hierarchy.
     */
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type) {
        return BY_CLASS.computeIfAbsent(caller.lookupClass(), unused -> new BirthRegister()).site;
    }

    /** The registered objects that the garbage collector has not taken. */
    public static List<Object> survivors() {
        List<Object> all = new ArrayList<>();
        BY_CLASS.values().forEach(register -> register.addSurvivorsTo(all));
        return all;
    }

    /**
     * Whether some objects of the class or its subclasses may be unregistered, because the register of their class
     * hierarchy has reached {@link #MOST_OBJECTS} and takes no more.
     */
    public static boolean mayHaveMissed(Class<?> type) {
        return BY_CLASS.entrySet().stream()
                .anyMatch(each -> (each.getKey().isAssignableFrom(type) || type.isAssignableFrom(each.getKey()))
                        && each.getValue().isFull());
    }

    private synchronized void addSurvivorsTo(List<Object> all) {
        objects.stream().map(WeakReference::get).filter(Objects::nonNull).forEach(all::add);
    }

    private synchronized boolean isFull() {
        return objects.size() == MOST_OBJECTS;
    }

    @SuppressWarnings("UnusedMethod") // It is the call site's target until the register is full.
    private synchronized void note(Object object) {
        // Skip the objects that a commit creates. Each is either a temporary copy for a comparison, or is stored in a
        // field, where a search of the live objects finds it anyway.
        if (!isFull() && !PatchGate.isCommitting()) {
            objects.add(new WeakReference<>(object));
            if (isFull()) {
                site.setTarget(MethodHandles.empty(site.type()));
            }
        }
    }
}
