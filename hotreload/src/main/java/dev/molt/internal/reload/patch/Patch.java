package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.AddedField;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.diff.ClassDiff;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.FileDiff;
import dev.molt.internal.reload.diff.ProgramDiff;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.shape.FieldHome;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** New code for loaded classes. {@link #load} may run on any thread; the rest is for the game thread. */
public final class Patch {
    public static final Patch NONE =
            new Patch(null, ProgramDiff.NONE, List.of(), Map.of(), List.of(), List.of(), Set.of());

    private final @Nullable Redefiner redefiner;
    private final ProgramDiff diff;
    private final List<FilePatch> files;
    private final Map<String, ScriptLoader> loaders;
    private final List<Premise> premises;
    private final List<FieldSetUp> setUps;
    private final Set<String> concernedFiles;
    private final Map<LoadedFile, ScriptLoader> before = new IdentityHashMap<>();
    private final Map<LoadedFile, ScriptLoader> after = new IdentityHashMap<>();

    /** {@code loaders} maps the path of each file that is patched, and not swapped, to its loader. */
    Patch(
            @Nullable Redefiner redefiner,
            ProgramDiff diff,
            List<FilePatch> files,
            Map<String, ScriptLoader> loaders,
            List<Premise> premises,
            List<FieldSetUp> setUps,
            Set<String> concernedFiles) {
        this.setUps = setUps;
        this.redefiner = redefiner;
        this.diff = diff;
        this.files = files;
        this.loaders = loaders;
        this.premises = premises;
        this.concernedFiles = concernedFiles;
        loaders.forEach((path, loader) -> before.put(loader.file(path), loader));
        files.stream()
                .filter(file -> loaders.containsKey(file.path()))
                .forEach(file -> after.put(file.after(), loaders.get(file.path())));
    }

    public ProgramDiff diff() {
        return diff;
    }

    public List<Premise> premises() {
        return premises;
    }

    /**
     * The statements from constructors, {@code onCreated} and {@code start} that set the change's new fields, which the
     * commit runs on live objects. Those of swapped classes are included.
     */
    public List<FieldSetUp> setUps() {
        return setUps;
    }

    /**
     * Whether the new field's initializer reads other new fields, and so must wait for the set-up statements that give
     * those their values. It then runs among the statements of {@link #setUps}, and must not be evaluated earlier.
     */
    public boolean isLate(Field field) {
        return setUps.stream()
                .flatMap(setUp -> setUp.lateFields().stream())
                .anyMatch(late -> late.name().equals(field.getName())
                        && late.className().equals(ScriptLoader.internalName(field.getDeclaringClass())));
    }

    /** The paths of the edited files that keep their classes. */
    public List<String> files() {
        return List.copyOf(diff.files().keySet());
    }

    /**
     * The patched files and the files that use them. Their components get the reload hooks, as they would in a swap.
     */
    public Set<String> concernedFiles() {
        return concernedFiles;
    }

    /** Whether the class is in one of the {@link #concernedFiles}. */
    public boolean concerns(Class<?> type) {
        ScriptLoader loader = ScriptLoader.of(type);
        return loader != null && concernedFiles.contains(loader.anyPath());
    }

    /** Returns the classes of the patched files whose static initializers have finished. */
    public List<Class<?>> classesInUse() {
        return diff.files().values().stream()
                .flatMap(file ->
                        file.classes().keySet().stream().<Class<?>>map(requireNonNull(loaders.get(file.path()))::load))
                .filter(ScriptLoader::isInitialized)
                .toList();
    }

    /**
     * Calls the visitor for each lambda site of the old code, with its loader and the matching new site, if there is
     * one.
     */
    public void forEachSite(SiteVisitor visitor) {
        Map<String, FilePatch> byPath = files.stream().collect(Collectors.toMap(FilePatch::path, file -> file));
        before.forEach((file, loader) -> file.code().sites().stream()
                .filter(site -> !site.isClass())
                .forEach(site -> visitor.visit(
                        loader,
                        site,
                        requireNonNull(byPath.get(file.unit().path()))
                                .successors()
                                .get(site.id()))));
    }

    /** The callback of {@link #forEachSite}. */
    public interface SiteVisitor {
        void visit(ScriptLoader loader, Site old, @Nullable Site successor);
    }

    /**
     * Defines and verifies the new classes and companions, which the old code does not see. It may throw a
     * {@link Redefiner.Refusal}.
     */
    public void load(Generation next) {
        List<Runnable> verifications = new ArrayList<>();
        for (FilePatch file : files) {
            ScriptLoader loader = requireNonNull(next.loaderOfFile(file.path()));
            if (!loaders.containsKey(file.path())) {
                loader.install(file.after());
                continue;
            }
            next.link(file.path());
            file.after().classNames().stream()
                    .filter(name -> loader.versionWith(name) == null)
                    .forEach(name -> verifications.add(() -> ScriptLoader.verify(loader.load(name))));
            loader.offer(file.after());
        }
        try {
            verifications.forEach(Runnable::run);
        } catch (LinkageError e) {
            throw new Redefiner.Refusal(e);
        }
    }

    /** Records that the JVM refused this patch, so that the change is swapped when it is tried again. */
    public void noteRefusal(Redefiner.Refusal refusal) {
        diff.files().keySet().forEach(path -> giveUp(path, refusal.getMessage()));
    }

    /** Records that this version of the file cannot be patched, so that it is swapped when it is tried again. */
    public void giveUp(String path, String reason) {
        FileDiff file = diff.files().get(path);
        for (FileDiff each : file == null ? diff.files().values() : List.of(file)) {
            requireNonNull(loaders.get(each.path()))
                    .patches()
                    .refuse(each.after().file().sourceHash(), reason);
        }
    }

    /** The storage of a field that this patch adds. */
    public AddedField cellsOf(SourceField added) {
        Map.Entry<LoadedFile, ScriptLoader> file = after.entrySet().stream()
                .filter(each -> each.getKey().tables().containsKey(added.className()))
                .findFirst()
                .orElseThrow();
        FieldHome home = requireNonNull(requireNonNull(file.getKey().tables().get(added.className()))
                .fields()
                .get(added.member()));
        return file.getValue().grownClasses().addedField(file.getValue().load(added.className()), home);
    }

    /**
     * Redefines the loaded classes, and returns an action that undoes that. It may throw a {@link Redefiner.Refusal}.
     */
    public Runnable install(Program oldProgram, Program newProgram) {
        if (redefiner == null || after.isEmpty()) {
            return () -> {};
        }
        Set<String> redeclared = diff.classes()
                .filter(ClassDiff::looksDifferent)
                .map(ClassDiff::name)
                .collect(Collectors.toSet());
        redefiner.install(after, newProgram, redeclared::contains);
        diff.fields().stream()
                .filter(change ->
                        change instanceof FieldChange.Added && !change.field().isStatic())
                .forEach(change -> cellsOf(change.field()).noteInstalled());
        return () -> redefiner.install(before, oldProgram, redeclared::contains);
    }
}
