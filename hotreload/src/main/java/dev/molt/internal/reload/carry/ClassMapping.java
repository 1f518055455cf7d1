package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.jdk.IdentityHashes;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Successors;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteMatcher;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.StaleStatic;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.source.SourceFile;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps the classes and lambdas that a reload replaces to their successors. It is built off the game thread. */
public final class ClassMapping {
    private final Generation before;
    private final Generation after;
    private final Change.Step step;
    private final Set<ScriptLoader> retiring;
    private final Set<ScriptLoader> arriving;
    private final Map<String, String> classNames;
    private final List<StaleStatic> staleStatics;
    private final Set<String> renamedOnlyFiles;
    private final Map<List<Class<?>>, FieldPlan> plans = new HashMap<>();
    private @Nullable Map<String, String> formerFieldNames;
    private final TypeReachability reachability;
    private @Nullable Boolean mayChangeHashes;
    private @Nullable Map<Site, Site> sites;
    private @Nullable Set<ScriptLoader> loadersToScan;

    /**
     * Creates the next generation's loaders for the files that {@code step} swaps. {@code renamedOnlyFiles} are the
     * files whose new version differs from the old one only by renames.
     */
    public ClassMapping(
            Generation before, Change.Step step, List<StaleStatic> staleStatics, Set<String> renamedOnlyFiles) {
        this.renamedOnlyFiles = renamedOnlyFiles;
        this.staleStatics = staleStatics;
        this.before = before;
        this.step = step;
        after = before.next(step);
        retiring = before.loadersOf(step.reloaded());
        arriving = after.loadersOf(step.reloaded());
        classNames = ClassSuccessors.of(step);
        reachability = TypeReachability.of(before, retiring);
    }

    /** Loads and verifies the successors of the classes in use, so that the game thread need not. */
    public void prepare() {
        retiring.forEach(loader -> LoadedClasses.definedBy(loader).forEach(this::passOnHashes));
        for (Class<?> old : classesInUse()) {
            Class<?> successor = successor(old);
            if (successor != null) {
                prepare(old, successor);
            }
        }
        for (ScriptLoader loader : retiring) {
            loader.lambdas().all().stream()
                    .map(this::successor)
                    .filter(Objects::nonNull)
                    .forEach(CallbackSite::factory);
        }
        if (!retiring.isEmpty()) {
            // This fills the cache of which library statics can hold script objects, so that the game thread need not.
            LibraryStatics.of(this);
        }
    }

    public Generation before() {
        return before;
    }

    public Generation after() {
        return after;
    }

    public Set<String> reloadedFiles() {
        return step.reloaded();
    }

    /** The paths of the patched or swapped files whose source text has changed. */
    public Set<String> editedFiles() {
        return filesThatDiffer((old, now) -> !old.sourceHash().equals(now.sourceHash()));
    }

    /**
     * The paths of the files whose compiled code has changed. That includes an unedited file which uses an edited
     * constant.
     */
    public Set<String> editedCode() {
        return filesThatDiffer((old, now) -> !old.sameCodeAs(now));
    }

    public boolean isOnlyRenamed(String path) {
        return renamedOnlyFiles.contains(path);
    }

    /** The location to print in a message about the whole save: line 1 of the first edited file. */
    String place() {
        return SourceFile.fileName(Stream.concat(editedFiles().stream(), step.reloaded().stream())
                        .findFirst()
                        .orElse(""))
                + ":1";
    }

    /**
     * Whether the file's new version has an {@code afterReload} that is not trivial. Such a hook may rebuild state that
     * the swap cannot carry over.
     */
    public boolean hasAfterReload(String path) {
        Unit unit = after.program().unit(path);
        return unit != null
                && unit.classes().values().stream()
                        .filter(type -> type.members().containsKey("afterReload()V"))
                        .map(type -> requireNonNull(unit.methods(type.name()).get("afterReload()V")))
                        .anyMatch(hook ->
                                !hook.calls().isEmpty() || !hook.lambdas().isEmpty());
    }

    /**
     * Whether an edited file has an {@code afterReload}, which is then trusted to rebuild what the swap cannot carry.
     */
    public boolean isRemadeByHooks() {
        return editedFiles().stream().anyMatch(this::hasAfterReload);
    }

    private Set<String> filesThatDiffer(BiPredicate<CompiledFile, CompiledFile> differ) {
        return Stream.concat(step.reloaded().stream(), step.staying().stream())
                .filter(path -> {
                    Unit old = step.before().unit(path);
                    Unit now = step.after().unit(path);
                    return old != null && now != null && differ.test(old.file(), now.file());
                })
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Set<ScriptLoader> retiring() {
        return retiring;
    }

    public Set<ScriptLoader> arriving() {
        return arriving;
    }

    /**
     * Returns the classes that the swap replaces and that have been initialized. A class that has not been initialized
     * has no objects or static values to carry over.
     */
    public List<Class<?>> classesInUse() {
        return retiring.stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .toList();
    }

    public boolean replaces(Class<?> type) {
        return type.getClassLoader() instanceof ScriptLoader loader && retiring.contains(loader);
    }

    /** The class that replaces this one: the class itself if it is not swapped, or null if it was deleted. */
    public @Nullable Class<?> successor(Class<?> type) {
        if (!replaces(type)) {
            return type;
        }
        if (type.isArray()) {
            Class<?> item = successor(type.getComponentType());
            return item == null ? null : item.arrayType();
        }
        String name = successorName(ScriptLoader.internalName(type));
        return name == null ? null : after.load(name);
    }

    /** The site in the new code that matches an old one, or null if none does. */
    @Nullable
    private Site successorOf(Site site) {
        return sites().get(site);
    }

    /**
     * The loaders that stay and whose objects may refer to replaced ones. Ask on the game thread, after the last
     * script code has run.
     */
    Set<ScriptLoader> loadersToScan() {
        if (loadersToScan == null) {
            loadersToScan = new LoadersToScan(before).toSearch(retiring);
        }
        return loadersToScan;
    }

    /** Whether the swap can skip a script class, because it is not replaced and cannot refer to a replaced object. */
    public boolean canSkip(Class<?> type) {
        return type.getClassLoader() instanceof ScriptLoader loader
                && loader.selfContainment().isKnownAmong(before.program().extendedTypes())
                && !retiring.contains(loader);
    }

    /** Where a lambda of a replaced class is made in the new code; null if nowhere. */
    @Nullable
    CallbackSite successor(CallbackSite old) {
        Site site = successorOf(old.site());
        return site == null
                ? null
                : requireNonNull(after.loaderOf(site.host())).lambdas().of(site);
    }

    FieldPlan plan(Class<?> old, Class<?> successor) {
        return plans.computeIfAbsent(List.of(old, successor), unused -> FieldPlan.ofInstances(old, successor, this));
    }

    private void prepare(Class<?> old, Class<?> successor) {
        Layout.of(successor).properties();
        OpenField.staticsOf(old);
        plan(old, successor);
        if (Component.class.isAssignableFrom(successor)) {
            after.script(Script.nameOf(successor.getName()));
        }
    }

    public List<StaleStatic> staleStatics() {
        return staleStatics;
    }

    /**
     * Whether an object's replacement may have a different hash code than the object. That is so if the edit affects a
     * {@code hashCode} method, or if this JVM does not let Molt copy identity hashes.
     */
    boolean mayChangeHashes() {
        if (mayChangeHashes == null) {
            mayChangeHashes = !IdentityHashes.isSupported()
                    || classesInUse().stream().anyMatch(type -> {
                        List<MethodSummary.Call> hashCode =
                                List.of(new MethodSummary.Call(ScriptLoader.internalName(type), "hashCode()I", false));
                        return !ReachedCode.from(before.program(), hashCode)
                                .sameAs(ReachedCode.from(after.program(), hashCode));
                    });
        }
        return mayChangeHashes;
    }

    /**
     * Hands the identity hashes of a class and its enum constants to the new loader. It must have them before it
     * defines the class, as a hash cannot be changed later.
     */
    private void passOnHashes(Class<?> old) {
        String name = classNames.get(ScriptLoader.internalName(old));
        ScriptLoader loader = name == null ? null : after.loaderOf(name);
        if (name != null && loader != null) {
            loader.hashes().put(name, System.identityHashCode(old));
            for (Object constant :
                    old.isEnum() && ScriptLoader.isInitialized(old) ? old.getEnumConstants() : new Object[0]) {
                loader.hashes()
                        .put(
                                name + "." + nameAfter(old, ((Enum<?>) constant).name()),
                                System.identityHashCode(constant));
            }
        }
    }

    TypeReachability reachability() {
        return reachability;
    }

    /**
     * Rewrites an old initializer's fingerprint with the new names of renamed classes and fields, so that a rename does
     * not count as an edit of the initializer.
     */
    public String withNewNames(String fingerprint) {
        String text = fingerprint;
        for (Map.Entry<String, String> names : classNames.entrySet()) {
            if (!names.getKey().equals(names.getValue())) {
                text = text.replaceAll(
                        "(?<=[ $])" + Pattern.quote(InternalNames.simpleName(names.getKey())) + "\\b",
                        Matcher.quoteReplacement(InternalNames.simpleName(names.getValue())));
            }
        }
        for (Map.Entry<String, String> names : formerFieldNames().entrySet()) {
            text = text.replace("." + names.getKey() + ";", "." + names.getValue() + ";");
        }
        return text;
    }

    /** Maps the former name of each field that this reload renames to the field's new name. */
    private Map<String, String> formerFieldNames() {
        if (formerFieldNames == null) {
            BuildType buildType = before.platform().buildType();
            Function<Program, Stream<SourceField>> fields = program -> Stream.concat(
                            step.reloaded().stream(), step.staying().stream())
                    .filter(path -> step.before().unit(path) != step.after().unit(path))
                    .map(program::unit)
                    .filter(Objects::nonNull)
                    .flatMap(unit -> unit.classes().keySet().stream()
                            .flatMap(name -> unit.fields(name, buildType).values().stream()));
            Set<String> known = fields.apply(step.before())
                    .map(field -> field.className() + "." + field.name())
                    .collect(Collectors.toSet());
            Map<String, String> names = new HashMap<>();
            fields.apply(step.after())
                    .filter(field -> !known.contains(field.className() + "." + field.name()))
                    .forEach(field -> field.formerNames().forEach(former -> names.put(former, field.name())));
            formerFieldNames = names;
        }
        return formerFieldNames;
    }

    /** The field's name in the successor class. It differs only if a new field gives the old name as a former name. */
    String nameAfter(Class<?> old, String field) {
        Class<?> successor = successor(old);
        Field before = Layout.of(old).declaredField(field);
        Field now = successor == null || before == null
                ? null
                : Successors.field(before, List.of(successor.getDeclaredFields()));
        return now == null ? field : now.getName();
    }

    /** Whether a field of the old type may pass its value to one of the new without converting it. */
    boolean isSameType(Type old, Type now) {
        if (old instanceof Class<?> plain) {
            return successor(plain) == now;
        }
        if (old instanceof ParameterizedType a && now instanceof ParameterizedType b) {
            Type[] olds = a.getActualTypeArguments();
            Type[] news = b.getActualTypeArguments();
            return isSameType(a.getRawType(), b.getRawType())
                    && olds.length == news.length
                    && IntStream.range(0, olds.length).allMatch(i -> isSameType(olds[i], news[i]));
        }
        return old.getTypeName().equals(now.getTypeName())
                && isSameType(TypeRules.erasure(old), TypeRules.erasure(now));
    }

    private @Nullable String successorName(String name) {
        String named = classNames.get(name);
        ClassLinks type = before.program().classNamed(name);
        if (named != null || type == null) {
            return named;
        }
        if (type.isLocal()) {
            return sites().entrySet().stream()
                    .filter(pair -> pair.getKey().id().equals(name))
                    .filter(pair -> SiteMatcher.capturesFor(pair.getKey(), pair.getValue()) != null)
                    .map(pair -> pair.getValue().id())
                    .findFirst()
                    .orElse(null);
        }
        // A class that is nested in a local or anonymous class is renamed along with it. If Door$1 becomes Door$2, then
        // Door$1$Key becomes Door$2$Key.
        int split = name.lastIndexOf('$');
        String outer = name.matches(".*\\$\\d.*") ? successorName(name.substring(0, split)) : null;
        return outer == null ? null : outer + name.substring(split);
    }

    private Map<Site, Site> sites() {
        if (sites == null) {
            sites = SiteMatcher.match(
                    sitesOf(retiring), sitesOf(arriving), name -> classNames.getOrDefault(name, name));
        }
        return sites;
    }

    private List<Site> sitesOf(Set<ScriptLoader> loaders) {
        return loaders.stream()
                .flatMap(loader -> loader.files().stream())
                .flatMap(file -> file.code().sites().stream())
                .toList();
    }
}
