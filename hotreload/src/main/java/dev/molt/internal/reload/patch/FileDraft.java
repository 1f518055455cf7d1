package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.chance.HashField;
import dev.molt.internal.graph.access.Companions;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.diff.ClassDiff;
import dev.molt.internal.reload.diff.FileDiff;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.Rewritten;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.FieldHome;
import dev.molt.internal.reload.shape.NewArguments;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One file while its patch is being built. First each member is assigned a place, in the loaded class or outside it.
 * Once that is done for all files, {@link #build} links the code to those places.
 */
final class FileDraft {
    private final Shapes shapes;
    private final Unit unit;
    private final BuildType buildType;

    /**
     * The loader whose classes are patched. It is null, as is {@link #diff}, if the file gets a new loader instead, and
     * is here only because its uses of patched classes must be relinked.
     */
    private final @Nullable ScriptLoader loader;

    private final @Nullable FileDiff diff;

    private final int serial;
    private final Map<String, ClassNode> types;
    private final Map<String, String> lambdaNames;
    private final Map<String, ClassTable> tables = new HashMap<>();

    /**
     * For each class of this file that the loader already knows, the latest version of the file that declared it. The
     * patch of that class builds on that version.
     */
    private final Map<String, LoadedFile> bases = new HashMap<>();

    FileDraft(Shapes shapes, Unit unit, BuildType buildType, @Nullable ScriptLoader loader, @Nullable FileDiff diff)
            throws NeedsSwap {
        this.shapes = shapes;
        this.unit = unit;
        this.buildType = buildType;
        this.loader = loader;
        this.diff = diff;
        serial = loader == null ? 0 : loader.patches().nextSerial();
        types = ClassFiles.readExpanded(unit.rewritten(buildType).classes());
        lambdaNames = loader == null || diff == null
                ? Map.of()
                : LambdaNames.choose(loader.file(unit.path()), diff, types, buildType, serial);
        for (ClassNode type : types.values()) {
            LambdaNames.apply(lambdaNames, type);
            type.methods.forEach(this::inlineAssertionFlag);
            LoadedFile base = loader == null ? null : loader.versionWith(type.name);
            if (base != null) {
                bases.put(type.name, base);
            }
            tables.put(type.name, base == null ? firstTable(type) : nextTable(type, base));
            shapes.draft(tableOf(type.name), type);
        }
    }

    ClassTable tableOf(String className) {
        return requireNonNull(tables.get(className));
    }

    void addSlices(SetUpSlices slices) {
        types.values().forEach(type -> slices.slice(type, method -> add(type, method)));
    }

    /** Assigns a companion to each method that the loaded class lacks. Call it once the dispatchers are known. */
    void placeMethods() throws NeedsSwap {
        for (ClassNode type : types.values()) {
            Set<Object> places = new HashSet<>();
            for (MethodNode method : type.methods) {
                place(type, method);
                if (!places.add(
                                method.name.equals("<init>")
                                        ? NewArguments.idOf(method.desc)
                                        : tableOf(type.name).staticForm(method.name + method.desc, method.access))
                        && !tableOf(type.name).companions().isEmpty()) {
                    throw new NeedsSwap(
                            unit.path(), "two methods named '" + method.name + "' would take the same place");
                }
            }
        }
    }

    /** Links the code, and makes the bytes. No loaded class is changed yet. */
    FilePatch build() throws NeedsSwap {
        Map<String, byte[]> classes = new HashMap<>();
        for (ClassNode type : types.values()) {
            Relinker relinker = new Relinker(shapes, type, bridge -> add(type, bridge));
            // Loop by index, because relinking may append a bridge method to this list.
            for (int i = 0; i < type.methods.size(); i++) {
                relinker.relink(type.methods.get(i));
            }
            LoadedFile base = bases.get(type.name);
            new ClassImage(shapes, type, base == null ? Map.of() : base.code().classes()).writeTo(classes);
        }
        Rewritten compiled = unit.rewritten(buildType);
        Map<Site, Site> loadedSites = new IdentityHashMap<>();
        compiled.sites()
                .forEach(site -> loadedSites.put(
                        site, site.withId(lambdaNames.getOrDefault(site.host() + "." + site.id(), site.id()))));
        Rewritten code = new Rewritten(
                classes,
                compiled.sites().stream().map(loadedSites::get).toList(),
                compiled.initializers(),
                compiled.finalStatics(),
                compiled.constants());
        LoadedFile before = loader == null ? null : loader.file(unit.path());
        Map<String, Site> successors = new HashMap<>();
        if (before != null && diff != null) {
            diff.sites()
                    .forEach((old, site) ->
                            successors.put(before.loadedName(old.host(), old.id()), loadedSites.get(site)));
        }
        // If an old lambda site's id is still in use, its successor is the new site with that id. This also covers
        // lambdas that the compiler has copied, as it copies one in a field initializer into each constructor.
        code.sites().forEach(site -> successors.put(site.id(), site));
        return new FilePatch(new LoadedFile(unit, buildType, code, lambdaNames, tables), successors);
    }

    private ClassTable firstTable(ClassNode type) {
        if (loader != null) {
            // The patch adds this class, and the JVM lets no class join the nest of a loaded one. Its private members
            // are therefore reached through method handles. A subclass's super(...) call cannot use a handle, so the
            // constructors lose their private modifier.
            type.nestHostClass = null;
            type.nestMembers = null;
            type.methods.stream()
                    .filter(method -> method.name.equals("<init>"))
                    .forEach(constructor -> constructor.access &= ~Opcodes.ACC_PRIVATE);
        }
        return ClassTable.of(type, shapes.passThroughsOf(type.name), loader != null);
    }

    private ClassTable nextTable(ClassNode type, LoadedFile base) throws NeedsSwap {
        ClassTable last = base.tables().get(type.name);
        if (last == null) {
            last = ClassTable.of(
                    ClassFiles.readDeclarations(
                            requireNonNull(base.code().classes().get(type.name))),
                    shapes.passThroughsOf(type.name),
                    false);
        }
        ClassDiff edit = diff == null ? null : diff.classes().get(type.name);
        Map<String, String> formerNames = new HashMap<>();
        if (edit != null) {
            edit.fieldPairs().forEach((old, name) -> formerNames.put(name, old));
        }
        ClassTable table = last.draft();
        for (FieldNode field : type.fields) {
            boolean keepsItsName = edit == null || field.name.equals(HashField.NAME);
            FieldHome home = last.fields()
                    .get((keepsItsName ? field.name : formerNames.getOrDefault(field.name, "")) + field.desc);
            int slot = home == null || home.isInCells()
                    ? 0
                    : requireNonNull(last.loaded().get(home.name() + home.descriptor()));
            boolean isFixed = (slot & ~field.access & Opcodes.ACC_FINAL) != 0;
            if (isFixed && (field.access & Opcodes.ACC_VOLATILE) != 0 && !Access.isStatic(slot)) {
                throw new NeedsSwap(unit.path(), "the final field '" + field.name + "' was made volatile");
            }
            // A static that was loaded as final moves to a cell, because the JIT may have inlined its old value.
            table.fields()
                    .put(
                            field.name + field.desc,
                            home == null || isFixed && Access.isStatic(slot) ? FieldHome.of(field, serial) : home);
        }
        return table;
    }

    private void add(ClassNode type, MethodNode generated) {
        if (ClassFiles.method(type, generated.name, generated.desc) == null) {
            type.methods.add(generated);
            if (!bases.containsKey(type.name)) {
                tableOf(type.name).loaded().put(generated.name + generated.desc, generated.access);
            }
            shapes.draft(tableOf(type.name), type);
            place(type, generated);
        }
    }

    private void place(ClassNode type, MethodNode method) {
        ClassTable table = tableOf(type.name);
        String member = method.name + method.desc;
        if (!method.name.startsWith("<")
                && !Access.isAbstract(method.access)
                && !table.hasRoomFor(member, method.access)) {
            table.companions()
                    .putIfAbsent(table.staticForm(member, method.access), Companions.nameOf(type.name, serial));
        }
    }

    /**
     * Replaces uses of {@code $assertionsDisabled} with a constant. If a patch adds a class's first {@code assert}, the
     * static initializer that would set this flag has already run.
     */
    private void inlineAssertionFlag(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof FieldInsnNode field && field.name.equals(StaticBlocks.ASSERTION_FLAG)) {
                int flag = shapes.hasAssertions(field.owner) ? Opcodes.ICONST_0 : Opcodes.ICONST_1;
                method.instructions.set(
                        field, new InsnNode(field.getOpcode() == Opcodes.GETSTATIC ? flag : Opcodes.POP));
            }
        }
    }
}
