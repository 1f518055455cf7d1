package dev.molt.internal.load;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.compile.BuildType;
import dev.molt.internal.plan.Graphs;
import dev.molt.internal.plan.Unit;
import dev.molt.internal.rewrite.Rewritten;
import dev.molt.internal.runtime.CallbackSite;
import dev.molt.internal.runtime.ScriptHost;
import dev.molt.internal.runtime.StandIns;
import dev.molt.internal.script.Script;
import dev.molt.internal.script.ScriptOrigin;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Loads one group of files. Its view of other scripts is fixed when it is made, so old code never links to new. */
public final class ScriptLoader extends ClassLoader implements ScriptOrigin, ScriptHost {
    /** It names no loader. A thread started by a script inherits the domain, and would otherwise pin the loader. */
    private static final ProtectionDomain DOMAIN = new ProtectionDomain(null, null);

    /** A reload's say in the initialization of new classes. */
    public interface Inheritance {
        void postpone(MethodHandle initializer);

        /** The value of an interface's field. */
        @Nullable
        Object choose(Class<?> type, String field, @Nullable Object fresh);
    }

    private final Platform platform;
    private final List<Unit> units;
    private final Map<String, Unit> own = new HashMap<>();
    private final Map<String, ScriptLoader> linked;
    private final Queue<Class<?>> initialized = new ConcurrentLinkedQueue<>();
    private final Map<String, CallbackSite> callbackSites = new ConcurrentHashMap<>();
    private final Map<String, Script> scripts = new ConcurrentHashMap<>();
    private volatile @Nullable Inheritance inheritance;
    private volatile @Nullable Set<String> judgedAmong;
    private volatile @Nullable Set<String> selfContainedAmong;

    /** {@code linked} gives the loader of each other script class that these files name. */
    ScriptLoader(Platform platform, List<Unit> units, Map<String, ScriptLoader> linked) {
        super(NAME, platform.libraries());
        this.platform = platform;
        this.units = units;
        this.linked = linked;
        units.forEach(unit -> unit.classes().keySet().forEach(name -> own.put(name, unit)));
        setDefaultAssertionStatus(platform.buildType() == BuildType.DEBUG);
    }

    /** Null for a class that is not a script's. */
    public static @Nullable ScriptLoader of(Class<?> type) {
        return type.getClassLoader() instanceof ScriptLoader loader ? loader : null;
    }

    public static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    /** What rewriting learned about the class's file; null for a class that was not compiled from a script. */
    public static @Nullable Rewritten rewrittenOf(Class<?> type) {
        ScriptLoader loader = of(type);
        Unit unit = loader == null ? null : loader.own.get(internalName(type));
        return loader == null || unit == null ? null : unit.rewritten(loader.platform.buildType());
    }

    /** {@code File.java:LINE} of a class, or of its field if one is named. */
    public static String placeOf(Class<?> type, String field) {
        ScriptLoader loader = of(type);
        Unit unit = loader == null ? null : loader.own.get(internalName(type));
        return unit == null ? type.getSimpleName() : unit.place(internalName(type), field);
    }

    /** Whether the source declares the field final. Rewriting takes the flag off those that a reload must write. */
    public static boolean isDeclaredFinal(Field field) {
        Rewritten file = rewrittenOf(field.getDeclaringClass());
        return Modifier.isFinal(field.getModifiers())
                || file != null && file.finalStatics().contains(Rewritten.key(field));
    }

    /** Whether the compiler has inlined the field's value wherever it is used. */
    public static boolean isConstant(Field field) {
        Rewritten file = rewrittenOf(field.getDeclaringClass());
        return file != null && file.constants().contains(Rewritten.key(field));
    }

    public List<Unit> units() {
        return units;
    }

    /** The classes whose static initializers have finished, in that order. */
    public Collection<Class<?>> initializedClasses() {
        return initialized;
    }

    /** Those that have run, or have taken over a callback. */
    public Collection<CallbackSite> callbackSites() {
        return callbackSites.values();
    }

    /** Notes whether its state can never lead to other files' objects, for as long as just these types are extended. */
    public void judge(Set<String> extendedTypes, boolean selfContained) {
        selfContainedAmong = selfContained ? extendedTypes : null;
        judgedAmong = extendedTypes;
    }

    public boolean isJudgedAmong(Set<String> extendedTypes) {
        return judgedAmong == extendedTypes;
    }

    public boolean isSelfContainedAmong(Set<String> extendedTypes) {
        return selfContainedAmong == extendedTypes;
    }

    public void setInheritance(@Nullable Inheritance chooser) {
        inheritance = chooser;
    }

    /** One of its own classes, not initialized. */
    public Class<?> load(String internalName) {
        try {
            return loadClass(internalName.replace('/', '.'));
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    Script script(String internalName) {
        return scripts.computeIfAbsent(internalName, name -> {
            Class<? extends Component> type = load(name).asSubclass(Component.class);
            return Script.of(type, () -> LoopCopies.make(type));
        });
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        Unit unit = own.get(internalName);
        if (unit != null) {
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null
                        ? loaded
                        : define(requireNonNull(
                                unit.rewritten(platform.buildType()).classes().get(internalName)));
            }
        }
        ScriptLoader direct = linked.get(internalName);
        if (direct != null) {
            return direct.loadClass(name);
        }
        try {
            return getParent().loadClass(name);
        } catch (ClassNotFoundException notALibrarys) {
            // A generated class may name a type that only an inherited method mentions.
            for (ScriptLoader other : Graphs.reach(linked.values(), loader -> loader.linked.values())) {
                if (other.own.containsKey(internalName)) {
                    return other.loadClass(name);
                }
            }
            throw notALibrarys;
        }
    }

    @Override
    public Class<?> define(byte[] bytes) {
        return defineClass(null, bytes, 0, bytes.length, DOMAIN);
    }

    @Override
    public CallSite checkpoint() {
        return platform.checkpoint();
    }

    @Override
    public StandIns standIns() {
        return platform.standIns();
    }

    @Override
    public CallbackSite callbackSite(Class<?> host, String id) {
        return callbackSites.computeIfAbsent(
                host.getName() + " " + id,
                unused -> new CallbackSite(
                        host,
                        requireNonNull(rewrittenOf(host)).sites().stream()
                                .filter(site -> site.id().equals(id))
                                .findFirst()
                                .orElseThrow()));
    }

    @Override
    public void initialized(Class<?> type) {
        initialized.add(type);
    }

    @Override
    public boolean postpone(MethodHandle initializer) {
        Inheritance reload = inheritance;
        if (reload != null) {
            reload.postpone(initializer);
        }
        return reload != null;
    }

    @Override
    public @Nullable Object inherit(Class<?> type, String field, @Nullable Object fresh) {
        Inheritance chooser = inheritance;
        return chooser == null ? fresh : chooser.choose(type, field, fresh);
    }
}
