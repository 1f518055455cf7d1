package dev.molt.internal.reload.rename;

/** An earlier name, and what has it no longer. For a field, both names have today's class. */
record Rename(Name from, Name to) {
    /** This rename, after a later one. */
    Rename followedBy(Rename later) {
        if (later.from.isClass() && !to.isClass() && to.type().equals(later.from.type())) {
            return new Rename(new Name(later.to.type(), from.field()), new Name(later.to.type(), to.field()));
        }
        return to.equals(later.from) ? new Rename(from, later.to) : this;
    }

    @Override
    public String toString() {
        return from + " to " + (to.isClass() ? to : to.field());
    }
}
