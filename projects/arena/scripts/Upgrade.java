/** What a new level offers. */
enum Upgrade {
    SPLIT("Split", "One more bolt\nin each shot"),
    HASTE("Haste", "Shoot a third\nmore often"),
    POWER("Power", "Bolts do one\nmore damage"),
    PIERCE("Pierce", "Bolts pass through\none more enemy"),
    BOOTS("Boots", "Run faster, and\nreach far gems"),
    HEART("Heart", "Gain a heart,\nand heal fully");

    final String title;
    final String effect;

    Upgrade(String title, String effect) {
        this.title = title;
        this.effect = effect;
    }

    void apply(Hero hero) {
        Wand wand = hero.actor().get(Wand.class);
        switch (this) {
            case SPLIT -> wand.bolts++;
            case HASTE -> wand.shotsPerSecond *= 4 / 3f;
            case POWER -> wand.damage++;
            case PIERCE -> wand.pierce++;
            case BOOTS -> {
                hero.speed += 12;
                hero.reach += 24;
            }
            case HEART -> hero.hearts = ++hero.maxHearts;
        }
    }
}
