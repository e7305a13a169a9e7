package tinyjedis.incidents.demo;

/** Incident 2's supplier. It is a class of its own so that a thread dump names it. */
record WebService(Pause slowDay) {
    String fetchPrice(String item) {
        slowDay.stopHere();
        return "5";
    }
}
