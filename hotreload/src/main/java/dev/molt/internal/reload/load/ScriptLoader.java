package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.graph.access.AdoptedClasses;
import dev.molt.internal.graph.access.Companions;
import dev.molt.internal.graph.access.GrowingLoader;
import dev.molt.internal.graph.access.LoadedMembers;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.PlainRewriter;
import dev.molt.internal.reload.runtime.CallbackClasses;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Checkpoint;
import dev.molt.internal.reload.runtime.ScriptHost;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The class loader of one file, or of a group of files that must share one. It also holds what a reload must know about
 * its classes, such as which are initialized and which lambdas they have made.
 */
public final class ScriptLoader extends ClassLoader implements ScriptOrigin, ScriptHost, GrowingLoader {
    static {
        // Lock each class name separately while loading. A patch can make two loaders delegate to each other, and two
        // threads that each locked a whole loader could then deadlock.
        registerAsParallelCapable();
    }

    private final Platform platform;
    private final String anyPath;
    private final Map<String, LoadedFile> files = new ConcurrentSkipListMap<>();
    private final Map<String, LoadedFile> own = new ConcurrentHashMap<>();
    private final LoaderLinks links = new LoaderLinks(this);
    private final InheritedHashes hashes = new InheritedHashes();
    private final LambdaRegistry lambdas = new LambdaRegistry(this);
    private final SelfContainment selfContainment = new SelfContainment();
    private final ClassInitializations initializations;
    private final ClassFitter fitter;
    private final PatchBudget patches = new PatchBudget();
    private final Listings listings = new Listings();
    private final Growth growth;
    private final ReflectionView reflection;

    private final Map<String, Script> scripts = new ConcurrentHashMap<>();
    private volatile boolean hasLostClasses;

    ScriptLoader(Platform platform, List<Unit> units) {
        super(NAME, platform.libraries());
        this.platform = platform;
        anyPath = units.get(0).path();
        initializations = new ClassInitializations(platform);
        fitter = new ClassFitter(this, platform.grows());
        growth = new Growth(this, platform.virtualCalls());
        reflection = new ReflectionView(this, growth);
        units.forEach(unit -> install(new LoadedFile(unit, platform.buildType())));
        platform.loaders().add(this);
        setDefaultAssertionStatus(platform.buildType() == BuildType.DEBUG);
    }

    /** The loader of a script's class, or null for any other class. */
    public static @Nullable ScriptLoader of(Class<?> type) {
        return AdoptedClasses.loaderOf(type) instanceof ScriptLoader loader ? loader : null;
    }

    /**
     * Has the JVM link and verify the class, which throws a {@link LinkageError} if it is unsound. It is not
     * initialized.
     */
    public static void verify(Class<?> type) {
        // Asking for the constructors makes the JVM link the class, and so verify it.
        requireNonNull(type.getDeclaredConstructors());
    }

    public static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    /** Whether it is a script's class whose static initializer has finished. */
    public static boolean isInitialized(Class<?> type) {
        ScriptLoader loader = of(type);
        return loader != null && loader.initializations.hasFinished(type);
    }

    public List<Unit> units() {
        return files.values().stream().map(LoadedFile::unit).toList();
    }

    public Collection<LoadedFile> files() {
        return files.values();
    }

    public LoadedFile file(String path) {
        return requireNonNull(files.get(path));
    }

    /** Records which version of the file this loader runs. A patch calls it as it redefines the classes. */
    public void install(LoadedFile file) {
        LoadedFile replaced = files.put(file.unit().path(), file);
        if (replaced != null
                && !file.unit()
                        .classes()
                        .keySet()
                        .containsAll(replaced.unit().classes().keySet())) {
            hasLostClasses = true;
        }
        file.classNames().forEach(name -> own.put(name, file));
        claim(file);
    }

    /** Makes the classes that a patch adds loadable before the patch is installed, so that they can be verified. */
    public void offer(LoadedFile coming) {
        coming.classNames().forEach(name -> own.putIfAbsent(name, coming));
        claim(coming);
    }

    private void claim(LoadedFile file) {
        ApplicationClasses application = platform.application();
        if (application != null) {
            file.classNames().forEach(name -> application.claim(name, this));
        }
    }

    /**
     * The latest version of a file that declared this class, even if its reload was undone. Returns null if none did.
     */
    public @Nullable LoadedFile versionWith(String className) {
        return own.get(className);
    }

    /**
     * Drops the cached reflection data, field layouts and script descriptions of the named classes. It also resets the
     * cached answer to whether this loader's objects can refer to another file's ({@link SelfContainment}), as that
     * depends on the fields of any class that they hold.
     */
    void forgetShapesOf(Set<String> classNames) {
        selfContainment.invalidate();
        for (String name : classNames.size() < own.size() ? classNames : own.keySet()) {
            Class<?> type = classNames.contains(name) && own.containsKey(name) ? loaded(name) : null;
            if (type != null) {
                scripts.remove(name);
                LoadedMembers.forget(type);
                Layout.forget(type);
            }
        }
    }

    public Platform platform() {
        return platform;
    }

    /** One of its own classes, if the JVM has loaded it. */
    public @Nullable Class<?> loaded(String className) {
        ApplicationClasses application = platform.application();
        return application != null ? application.loaded(className) : findLoadedClass(className.replace('/', '.'));
    }

    /** Whether the class's static initializer has begun. Until then it has no objects and no state. */
    public boolean isInUse(String className) {
        Class<?> type = loaded(className);
        return type != null && initializations.hasBegun(type);
    }

    @Override
    public Growth grownClasses() {
        return growth;
    }

    @Override
    public SourceMembers sourceMembers() {
        return reflection;
    }

    Listings listings() {
        return listings;
    }

    /** The path of one of the loader's files. It can stand for all of them, as they are swapped together. */
    public String anyPath() {
        return anyPath;
    }

    public PatchBudget patches() {
        return patches;
    }

    public LoaderLinks links() {
        return links;
    }

    public InheritedHashes hashes() {
        return hashes;
    }

    public LambdaRegistry lambdas() {
        return lambdas;
    }

    public SelfContainment selfContainment() {
        return selfContainment;
    }

    public ClassInitializations initializations() {
        return initializations;
    }

    ClassFitter fitter() {
        return fitter;
    }

    /**
     * Returns the final bytes with which a patch redefines a class. {@link ClassFitter} adds the rewrites that depend
     * on other files. In a program with its own {@code main}, each method also gets a check that waits for the commit.
     */
    public byte[] fitted(LoadedFile file, byte[] bytes) {
        byte[] fitted = fitter.fit(file, bytes);
        return platform.isPlain() ? PlainRewriter.gated(fitted) : fitted;
    }

    /** The bytes with which one of its classes is first defined. */
    byte[] bytesOf(String className) {
        LoadedFile file = requireNonNull(own.get(className));
        return fitter.fit(file, requireNonNull(file.code().classes().get(className)));
    }

    @Nullable
    LoadedFile fileOf(Class<?> type) {
        return own.get(internalName(type));
    }

    /** The methods of one of its classes, with those that patches have put into companions. */
    public Stream<Method> methodsOf(Class<?> type) {
        Stream<Class<?>> companions = requireNonNull(fileOf(type)).classNames().stream()
                .filter(name ->
                        Companions.isCompanion(name) && Companions.ownerOf(name).equals(internalName(type)))
                .map(this::load);
        return Stream.concat(Stream.of(type), companions).flatMap(each -> Arrays.stream(LoadedMembers.methods(each)));
    }

    @Override
    public Method generatedMethod(Class<?> type, String name, boolean isStatic) {
        // Molt generates a method for each field's initializer. If a patch has changed the field to or from static, the
        // class has two such methods of the same name. Choose the one that matches the field as it is now.
        boolean isInitializer = name.startsWith(Initializer.METHOD_PREFIX);
        Method method = methodsOf(type)
                .filter(each -> each.getName().equals(name))
                .filter(each -> !isInitializer
                        || isStatic == (Modifier.isStatic(each.getModifiers()) && each.getParameterCount() == 0))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        return method;
    }

    /** The classes whose static initializers have finished, in that order, without those that a patch has removed. */
    public Collection<Class<?>> initializedClasses() {
        Collection<Class<?>> initialized = initializations.finished();
        return hasLostClasses
                ? initialized.stream()
                        .filter(type -> files.containsValue(fileOf(type)))
                        .toList()
                : initialized;
    }

    /** Loads one of this loader's classes without initializing it. */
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
        ApplicationClasses application = platform.application();
        if (application != null) {
            return application.load(name);
        }
        String internalName = name.replace('.', '/');
        if (own.containsKey(internalName)) {
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : define(bytesOf(internalName));
            }
        }
        if (name.equals(Checkpoint.class.getName())) {
            return platform.checkpointClass();
        }
        // A companion has the same loader as the class that it belongs to.
        String owner = Companions.ownerOf(internalName);
        ScriptLoader direct = links.to(owner);
        if (direct != null) {
            return direct.loadClass(name);
        }
        try {
            return platform.libraries().loadOtherThanScript(name);
        } catch (ClassNotFoundException notALibrarys) {
            ScriptLoader found = links.search(owner);
            if (found == null) {
                throw notALibrarys;
            }
            return found.loadClass(name);
        }
    }

    @Override
    public Class<?> define(byte[] bytes) {
        ApplicationClasses application = platform.application();
        if (application != null) {
            return application.define(bytes);
        }
        Class<?> type = defineClass(null, bytes, 0, bytes.length, platform.scriptDomain());
        hashes.giveTo(type);
        return type;
    }

    @Override
    public void constantMade(Enum<?> constant) {
        hashes.giveTo(constant);
    }

    @Override
    public CallbackClasses callbackClasses() {
        return platform.callbackClasses();
    }

    @Override
    public CallbackSite callbackSite(Class<?> caller, String id) {
        return lambdas.of(caller, id);
    }

    @Override
    public boolean initializing(Class<?> type) {
        return initializations.begin(type);
    }

    @Override
    public void initialized(Class<?> type) {
        initializations.finish(type);
    }
}
