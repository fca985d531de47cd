<page><h1 id="top">Summer <b>fair</b></h1><item/><item/></page>
