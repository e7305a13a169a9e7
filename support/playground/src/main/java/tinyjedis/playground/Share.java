package tinyjedis.playground;

/** The choices of what the threads share. Their names are in saved links, so they never change. */
enum Share {
    CLIENT(Folder.STEP4, "OnOneClient", "4"),
    LOCK(Folder.STEP4, "OnLock", ""),
    ARTICLE(Folder.STEP5, "OnSimplePool", ""),
    POOL(Folder.STEP5, "OnPool", "5"),
    MY4(Folder.MY4, "OnLock", "my4"),
    MY5(Folder.MY5, "OnPool", "my5");

    final Folder folder;

    /** The class in src/main/wiring that makes a Subject of it. Its constructor takes a pool's size. */
    final String wiring;

    /** The -Dstep that plays a -Dschedule on it, or the empty string. */
    final String step;

    Share(Folder folder, String wiring, String step) {
        this.folder = folder;
        this.wiring = wiring;
        this.step = step;
    }
}
