<page><h1 id="top">Spring <b>sale</b></h1><item/></page>
