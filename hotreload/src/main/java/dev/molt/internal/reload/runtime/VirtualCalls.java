package dev.molt.internal.reload.runtime;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.AdoptedClasses;
import dev.molt.internal.graph.access.LoadedMembers;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ForeignClass;
import dev.molt.internal.reload.shape.Hierarchy;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Dispatches one project's calls of virtual methods that patches have added, moved or removed, which the JVM cannot.
 * Each call site caches its target by receiver class, and the JIT inlines the first few. Safe on any thread.
 */
public final class VirtualCalls {
    private static final int INLINED_CLASSES = 4;
    private static final MethodHandle TARGET_FOR = find(CachingSite.class, "targetFor", MethodHandle.class);
    private static final MethodHandle HAS_CLASS = find(CachedMethod.class, "fits", boolean.class);

    private static final Hierarchy<Class<?>> SOURCE = new Hierarchy<>() {
        @Override
        public @Nullable Class<?> superclass(Class<?> type) {
            return type.getSuperclass();
        }

        @Override
        public List<Class<?>> interfaces(Class<?> type) {
            return List.of(type.getInterfaces());
        }

        @Override
        public @Nullable Integer access(Class<?> type, String member) {
            Map<String, Integer> members = AdoptedClasses.loaderOf(type) instanceof ScriptHost host
                    ? host.grownClasses().membersOf(type)
                    : null;
            return (members != null ? members : ForeignClass.of(type).members()).get(member);
        }
    };

    private final WeakList<CachingSite> sites = new WeakList<>();

    /**
     * A handle that calls the declarer's own version of an instance method, in the class or in a companion.
     * {@code type} does not include the receiver.
     */
    public static MethodHandle exactly(Class<?> declarer, String name, MethodType type) {
        Class<?> companion = companionOf(declarer, name + type.toMethodDescriptorString());
        return companion == null
                ? LoadedMembers.exactly(declarer, name, type, false)
                : LoadedMembers.exactly(companion, name, type.insertParameterTypes(0, declarer), true);
    }

    /**
     * Creates a virtual call site for a method of {@code declarer}. The site takes the receiver as an {@code Object}.
     */
    public CallSite link(Class<?> declarer, String name, MethodType type, MethodType siteType) {
        CachingSite site = new CachingSite(declarer, name, type, siteType);
        site.reset();
        sites.add(site);
        return site;
    }

    /**
     * Clears every site's cache. Call it when methods were added or removed, and after a swap, as the caches would keep
     * the old classes in memory.
     */
    public void reset() {
        sites.snapshot().forEach(CachingSite::reset);
    }

    private static @Nullable Class<?> companionOf(Class<?> type, String member) {
        return AdoptedClasses.loaderOf(type) instanceof ScriptHost host
                ? host.grownClasses().companionOf(type, member)
                : null;
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?> result) {
        try {
            return MethodHandles.lookup().findVirtual(owner, name, MethodType.methodType(result, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One entry of a site's cache. It is a record because the JIT treats a record's fields as constants. */
    private record CachedMethod(Class<?> receiver, MethodHandle method) {
        @SuppressWarnings("UnusedMethod") // HAS_CLASS calls it.
        boolean fits(@Nullable Object object) {
            return object != null && object.getClass() == receiver;
        }
    }

    private static final class CachingSite extends MutableCallSite {
        private final Class<?> declarer;
        private final String name;
        private final MethodType method;
        private final String failure;
        private final MethodHandle lookingUp;
        private final Map<Class<?>, MethodHandle> targets = new ConcurrentHashMap<>();

        CachingSite(Class<?> declarer, String name, MethodType method, MethodType siteType) {
            super(siteType);
            this.declarer = declarer;
            this.name = name;
            this.method = method;
            failure = GrowthRuntime.invoking(declarer.getName(), name);
            lookingUp = MethodHandles.foldArguments(MethodHandles.exactInvoker(siteType), TARGET_FOR.bindTo(this));
        }

        synchronized void reset() {
            targets.clear();
            setTarget(lookingUp);
        }

        @SuppressWarnings("UnusedMethod") // TARGET_FOR calls it.
        MethodHandle targetFor(@Nullable Object receiver) {
            Class<?> type = GrowthRuntime.requireReceiver(receiver, failure).getClass();
            MethodHandle known = targets.get(type);
            return known != null ? known : learn(type);
        }

        private MethodHandle learn(Class<?> receiver) {
            CachedMethod target = new CachedMethod(
                    receiver, exactly(select(receiver), name, method).asType(type()));
            synchronized (this) {
                if (targets.put(receiver, target.method()) == null && targets.size() <= INLINED_CLASSES) {
                    setTarget(MethodHandles.guardWithTest(HAS_CLASS.bindTo(target), target.method(), getTarget()));
                }
            }
            return target.method();
        }

        private Class<?> select(Class<?> receiver) {
            String member = name + method.toMethodDescriptorString();
            Integer declared = SOURCE.access(declarer, member);
            boolean packageOnly = declared != null && Access.isPackagePrivate(declared);
            Class<?> selected = SOURCE.select(
                    receiver,
                    member,
                    each -> !packageOnly || each.getPackageName().equals(declarer.getPackageName()));
            if (selected != null && !Access.isAbstract(requireNonNull(SOURCE.access(selected, member)))) {
                return selected;
            }
            // An edit has removed the method from the source, but old code that another thread is still running may
            // call it. Choose a class whose companion still holds the method's last version.
            return SOURCE.supertypes(receiver).stream()
                    .filter(each -> companionOf(each, member) != null)
                    .findFirst()
                    .orElseThrow(() -> new AbstractMethodError(receiver.getName() + " has no method " + member));
        }
    }
}
